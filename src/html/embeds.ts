/** A frame for a YouTube or Vimeo address. Other players are not allowed on a page. */
export function videoFrame(address: string): string | undefined {
  const youtube =
    /^https?:\/\/(?:(?:www\.|m\.)?youtube\.com\/(?:watch\?(?:\S*[&;])?v=|embed\/|shorts\/)|youtu\.be\/)([\w-]+)/i.exec(
      address,
    )?.[1];
  const vimeo = /^https?:\/\/(?:www\.|player\.)?vimeo\.com\/(?:video\/)?(\d+)/i.exec(address)?.[1];
  const src = youtube
    ? `https://www.youtube-nocookie.com/embed/${youtube}`
    : vimeo && `https://player.vimeo.com/video/${vimeo}`;
  return src && `<iframe src="${src}" allowfullscreen></iframe>`;
}
