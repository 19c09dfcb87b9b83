// Serve the app's three files on this machine: node examples/oauth/serve.js [PORT]
// Any static host with https would do as well.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const FILES = new Map([
  ["/", [import.meta.resolve("./index.html"), "text/html"]],
  ["/app.js", [import.meta.resolve("./app.js"), "text/javascript"]],
  ["/oauth4webapi.js", [import.meta.resolve("oauth4webapi"), "text/javascript"]],
]);

const server = createServer(async (request, response) => {
  const [file, type] = FILES.get(request.url.split("?")[0]) ?? [];
  if (!file) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": type }).end(await readFile(new URL(file)));
});
server.listen(Number(process.argv[2] ?? 8001), "127.0.0.1", () =>
  console.log(`The app is ready at http://127.0.0.1:${server.address().port}`),
);
