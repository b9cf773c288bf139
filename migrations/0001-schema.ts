import { type Kysely, sql } from "kysely";

// What each column means is written once, beside its type, in src/db/tables.ts.
const statements = [
  `create table articles (
    id text primary key,
    source text not null,
    revision integer not null,
    status text not null,
    type text,
    languages text not null,
    publishAt integer,
    updatedAt integer not null,
    unseenEdit integer,
    heldByOwner integer not null,
    keptBack integer not null,
    exportAs text,
    maintenance text
  ) strict, without rowid`,
  `create index articlesByChange on articles (updatedAt, id, source, status, type, unseenEdit, languages)`,
  `create index articlesDue on articles (publishAt) where publishAt is not null`,
  `create index articlesForExport on articles (exportAs, id) where exportAs is not null`,

  `create table revisions (
    articleId text not null references articles,
    number integer not null,
    version text not null,
    writer text not null,
    createdAt integer not null,
    textHash text not null,
    state text not null,
    primary key (articleId, number)
  ) strict`,
  `create trigger revisionsAreNeverChanged before update on revisions
    begin select raise(abort, 'revisions are only ever added'); end`,
  `create trigger revisionsAreNeverRemoved before delete on revisions
    begin select raise(abort, 'revisions are only ever added'); end`,

  `create table addresses (
    path text primary key,
    articleId text references articles,
    lang text,
    redirectTo text
  ) strict, without rowid`,
  `create index redirects on addresses (path) where articleId is null`,

  `create table pages (
    id integer primary key,
    articleId text not null references articles,
    lang text not null,
    original integer not null,
    live integer not null,
    path text not null,
    title text not null,
    summary text not null,
    minutes integer not null,
    size integer not null,
    label text,
    cover text,
    datePublished text not null,
    dateModified text not null,
    unique (articleId, lang)
  ) strict`,
  `create index pagesByPath on pages (path)`,
  `create virtual table search using fts5 (
    title, body, content = '', contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 0 categories 'L* N* M* Co'"
  )`,

  // Merging the index less often makes a delivery a tenth faster.
  `insert into search (search, rank) values ('automerge', 16), ('crisismerge', 32)`,

  `create table lists (
    id integer primary key,
    key text not null,
    lang text not null,
    name text,
    size integer not null default 0,
    unique (key, lang)
  ) strict`,
  `create table listings (
    listId integer not null,
    publishedAt integer not null,
    articleId text not null,
    primary key (listId, publishedAt, articleId)
  ) strict, without rowid`,

  `create table links (
    sender text not null,
    senderId text not null,
    articleId text unique references articles,
    adoptedAt integer,
    occurredAt integer,
    rev integer,
    acceptedVersion text,
    acceptedHash text,
    details text not null,
    primary key (sender, senderId)
  ) strict`,
  `create table receipts (
    sender text not null,
    deliveryId text not null,
    digest text,
    answer text not null,
    primary key (sender, deliveryId)
  ) strict`,
  `create table refusedTexts (
    articleId text primary key references articles,
    sender text not null,
    occurredAt integer not null,
    baseVersion text,
    delivered text not null
  ) strict`,
  `create index refusedTextsByTime on refusedTexts (occurredAt)`,
  `create table deliveryLog (
    id integer primary key,
    receivedAt integer not null,
    sender text not null,
    event text not null,
    subject text,
    status integer not null,
    outcome text not null,
    reason text
  ) strict`,
  `create index deliveryLogBySender on deliveryLog (sender, id)`,
  `create table failedPings (sender text primary key, at integer not null) strict`,

  `create table imports (
    key text primary key,
    articleId text not null references articles,
    fingerprint text not null
  ) strict`,
  `create index importsByArticle on imports (articleId)`,

  `create table types (
    key text primary key,
    name text not null,
    path text not null,
    introducedBy text not null,
    handedOver integer not null default 0
  ) strict`,
  `create table pathValues (
    id integer primary key,
    path text not null unique,
    name text,
    value text,
    occurredAt integer not null
  ) strict`,
  `create table topics (
    id integer primary key autoincrement,
    key text not null unique,
    keyword text not null,
    status text not null,
    volume integer,
    type text,
    reason text,
    changedAt integer not null
  ) strict`,

  `create table images (
    hash text primary key,
    extension text not null,
    width integer not null,
    height integer not null
  ) strict, without rowid`,
  `create table imageSources (url text primary key, hash text not null references images) strict`,
  `create table formerImages (path text primary key, url text not null) strict`,
  `create table jobs (
    id integer primary key,
    kind text not null,
    key text not null,
    payload text not null,
    attempts integer not null,
    dueAt integer,
    error text,
    unique (key, kind)
  ) strict`,
  `create index jobsDue on jobs (dueAt)`,
  `create table announcements (id integer primary key autoincrement, path text not null unique) strict`,

  `create table users (name text primary key, passwordHash text not null, createdAt integer not null) strict`,
  `create table signIns (
    tokenHash text primary key,
    user text not null references users on delete cascade,
    expiresAt integer not null
  ) strict`,
  `create table secrets (name text primary key, value text not null) strict`,
  `insert into secrets values ('INDEXNOW_KEY', lower(hex(randomblob(16))))`,
  `create table settings (name text primary key, value text not null) strict`,
  `create table changes (id integer primary key, subjects text not null) strict`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(db);
}
