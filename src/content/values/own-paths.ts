/** The paths that Postern answers itself. The routers match requests against these, and no article may take one. */
export const OWN_PATHS = {
  webhooks: /^\/webhooks(\/|$)/,
  editor: /^\/(admin|_postern\/editor)(\/|$)/,
  api: /^\/wp-json(\/|$)/,
  health: /^\/healthz$/,
  asset: /^\/_postern\/site\.\w+\.(css|svg)$/,
  search: /^\/search$/,
  feed: /^(?:\/([^/]+))?\/feed\.xml$/,
  sitemapIndex: /^\/sitemap\.xml$/,
  sitemapPart: /^\/sitemap-(pages|lists)-([1-9]\d{0,8})\.xml$/,
  robots: /^\/robots\.txt$/,
  llms: /^\/llms\.txt$/,
  indexNowKey: /^\/([0-9a-f]{32})\.txt$/,
  markdown: /\.md$/,
  /** Images are served below `/_postern`. The rest of it, and other sitemap names, are kept free for later use. */
  others: /^\/(_postern(\/|$)|sitemap-[^/]*\.xml$)/,
};

export const isReserved = (path: string): boolean => Object.values(OWN_PATHS).some((own) => own.test(path));
