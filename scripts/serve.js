// Serves the built site to this machine only: node scripts/serve.js [port]

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/**
 * @param {string} folder
 * @param {{port?: number, prefix?: string}} where With no port, a free one is chosen.
 */
export async function serve(folder, { port = 0, prefix = "/" } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(prefix)) return void response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${prefix}`, server };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const port = Number(process.argv[2] ?? 8080);
  await serve("dist", { port }).then(
    ({ url }) => console.log(`Open ${url}`),
    (error) => {
      console.error(`Cannot serve on port ${port} (${error.message}). Try: make run PORT=${port + 1}`);
      process.exitCode = 1;
    },
  );
}
