/** The listening socket, and its orderly end. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { codeOf, InputError } from "../base/errors.js";
import type { App } from "./app.js";
import { replyFailure } from "./reply.js";

export interface Listener {
  url: string;
  /** Stops taking connections, and gives the requests in flight `graceMs` to finish. Tells how many did not. */
  close(graceMs: number): Promise<number>;
}

/** Long enough for the largest upload on a slow line. A body that is held in memory gets far less. */
const SENDING_MS = 3_600_000;
/** Longer than a proxy's usual minute, so that it never reuses a connection that we are closing. */
const KEEP_ALIVE_MS = 65_000;

const LISTEN_FAULTS: Record<string, string> = {
  EADDRINUSE: "the port is in use. Choose another with --port.",
  EACCES: "permission denied. Choose a port above 1023 with --port.",
  EADDRNOTAVAIL: "this is not an address of this machine. Check --host.",
  ENOTFOUND: "no such host. Check --host.",
};

export async function listen(app: App, host: string, port: number): Promise<Listener> {
  const respond = getRequestListener(app.fetch, {
    errorHandler: () => replyFailure(new InputError("The request's address or Host header is malformed.")),
  });
  let inFlight = 0;
  const hangUpIfDone = (): void => {
    if (!server.listening && inFlight === 0) server.closeAllConnections();
  };
  const finish = (): void => {
    inFlight--;
    hangUpIfDone();
  };
  const server = createServer(
    { requestTimeout: SENDING_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    (request: IncomingMessage, response: ServerResponse): void => {
      inFlight++;
      // Otherwise a busy client could keep a closing server alive for ever.
      if (!server.listening) response.setHeader("connection", "close");
      respond(request, response.on("close", finish));
    },
  );
  const name = isIPv6(host) ? `[${host}]` : host;
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    const fault = LISTEN_FAULTS[codeOf(error) ?? ""];
    throw fault ? new InputError(`${name}:${port}: ${fault}`) : error;
  });
  return {
    url: `http://${name}:${(server.address() as AddressInfo).port}`,
    async close(graceMs: number): Promise<number> {
      let unfinished = 0;
      const deadline = setTimeout((): void => {
        unfinished = inFlight;
        server.closeAllConnections();
      }, graceMs);
      server.close();
      hangUpIfDone();
      await once(server, "close");
      clearTimeout(deadline);
      return unfinished;
    },
  };
}
