import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import type { App } from '../app.ts';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
]);

/** The web page's files hold no data, so they need no token. The page takes its token from the URL's fragment. */
export function page(app: App): void {
  const folder = join(createRequire(import.meta.url).resolve('#dist/main.js'), '../web');
  for (const file of readdirSync(folder)) {
    const type = TYPES.get(extname(file));
    if (!type) continue;
    const content = readFileSync(join(folder, file));
    const options = { config: { needs: 'nothing' }, schema: { hide: true } } as const;
    app.get(file === 'index.html' ? '/' : `/${file}`, options, (_, reply) => reply.type(type).send(content));
  }
}
