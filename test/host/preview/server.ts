import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { FolderDisk } from '../folder-disk';
import { loadAssets } from './assets';
import { answerDiskCall } from './disk-calls';

export interface PreviewOptions {
  vault: string;
  /** By default, any free port. */
  port?: number;
  /** The folder with main.js, manifest.json and styles.css. By default, this repository. */
  plugin?: string;
}

export interface Preview {
  url: string;
  close(): Promise<void>;
}

const ADDRESS = '127.0.0.1';
const REPOSITORY = join(import.meta.dirname, '..', '..', '..');
// Nothing in a note can make the page reach the network. Playwright needs `eval` to wait for a function.
const CONTENT_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "frame-ancestors 'none'",
].join('; ');

const IMAGE_TYPES = new Map([
  ...['avif', 'bmp', 'gif', 'jpeg', 'png', 'webp'].map((name) => [`.${name}`, `image/${name}`] as const),
  ['.jpg', 'image/jpeg'],
  ['.svg', 'image/svg+xml'],
]);

/** Any web page can send a request to a local port, or point a name of its own at it. */
function isFromOwnPage({ headers: { host = '', origin }, socket }: IncomingMessage): boolean {
  const ownHosts = [ADDRESS, 'localhost'].map((name) => `${name}:${socket.localPort}`);
  return ownHosts.includes(host) && (origin === undefined || origin === `http://${host}`);
}

function begin(response: ServerResponse, status: number, type: string): ServerResponse {
  return response.writeHead(status, {
    'Content-Type': `${type}; charset=utf-8`,
    'Content-Security-Policy': CONTENT_POLICY,
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Cache-Control': 'no-store',
  });
}

/** Serves the stand-in with the built plugin in it. What is done in the page is written to the vault's folder. */
export async function startPreview({
  vault,
  port = 0,
  plugin = REPOSITORY,
}: PreviewOptions): Promise<Preview> {
  const disk = new FolderDisk(vault);
  const assets = await loadAssets(plugin, disk.name);
  const listeningPages = new Set<ServerResponse>();

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, type: string, body: string | Uint8Array) =>
      void begin(response, status, type).end(body);
    const [path = ''] = (request.url ?? '').split('?');
    const asset = assets.get(path);
    const image = path.startsWith('/images/') ? decodeURIComponent(path.slice('/images/'.length)) : '';
    const imageType = IMAGE_TYPES.get(extname(image).toLowerCase());
    if (!isFromOwnPage(request)) {
      send(403, 'text/plain', 'The preview answers only its own page.');
    } else if (asset) {
      send(200, asset.type, asset.read());
    } else if (path === '/disk' && request.method === 'POST') {
      send(200, 'application/json', JSON.stringify(await answerDiskCall(disk, await text(request))));
    } else if (imageType && disk.stat(image)) {
      send(200, imageType, disk.readBytes(image));
    } else if (path === '/changes') {
      begin(response, 200, 'text/event-stream').flushHeaders();
      listeningPages.add(response);
      response.on('close', () => listeningPages.delete(response));
    } else {
      send(404, 'text/plain', 'Not found.');
    }
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: unknown) =>
      begin(response, 500, 'text/plain').end(String(error)),
    );
  });
  await once(server.listen(port, ADDRESS), 'listening');
  const stopWatching = disk.watch(() => listeningPages.forEach((page) => page.write('data: changed\n\n')));

  return {
    url: `http://${ADDRESS}:${(server.address() as AddressInfo).port}/`,
    async close() {
      stopWatching();
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
