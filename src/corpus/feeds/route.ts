/**
 * Holds a connection to the address rule, directly or through a proxy. A host's name is looked up once, and the
 * addresses that were checked are the ones connected to, so that the name cannot change its answer in between.
 */
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import { type Dispatcher, Pool } from "undici";
import { proxyAgent } from "../../base/proxy.js";
import { ANYWHERE, hostOf, mayFollow, mayReach, outermostZone, type Zone } from "./address.js";
import { FetchError } from "./errors.js";

export interface Route {
  /** For one request: a pooled connection would skip the rule. */
  dispatcher: Dispatcher;
  /** Where the server is. One that only the proxy can look up counts as public, which gives its links least reach. */
  zone(): Promise<Zone>;
}

const INWARD = "it leads to a local file, or to a more private address than the host that named it";
const UNCHECKED = "its host's name cannot be looked up here, so the proxy might lead it to a private address";

export function assertMayFollow(url: URL, from: Zone): void {
  if (!mayFollow(from, url)) throw new FetchError(INWARD);
}

async function allowedAddresses(url: URL, from: Zone): Promise<LookupAddress[]> {
  const allowed = (await lookup(hostOf(url), { all: true })).filter(({ address }) => mayReach(from, address));
  if (allowed.length === 0) throw new FetchError(INWARD);
  return allowed;
}

/** A proxy would look the name up again, so it is asked for a tunnel to the checked address instead. */
function tunnelTo(addresses: () => Promise<LookupAddress[]>): (origin: URL, options: object) => Dispatcher {
  const pin: Dispatcher.DispatcherComposeInterceptor = (dispatch) => (options, handler) => {
    addresses().then(
      (allowed) => {
        const { address, family } = allowed.find((one) => one.family === 4) ?? allowed[0];
        const target = (family === 6 ? `[${address}]` : address) + options.path.replace(/.*:/, ":");
        dispatch({ ...options, path: target, headers: { ...options.headers, host: target } }, handler);
      },
      (error) => {
        const cause = error instanceof FetchError ? error : new FetchError(UNCHECKED);
        handler.onResponseError?.(null as never, cause);
      },
    );
    return true;
  };
  return (origin, options) => new Pool(origin, options).compose(pin);
}

function isSocksProxy(): boolean {
  return Object.entries(process.env).some(
    ([name, url]) => /^https?_proxy$/i.test(name) && /^socks/i.test(url ?? ""),
  );
}

export async function routeTo(url: URL, from: Zone, timeoutSeconds: number): Promise<Route> {
  assertMayFollow(url, from);
  if (from !== ANYWHERE && isSocksProxy()) {
    throw new FetchError("a SOCKS proxy cannot be held to the address that was checked");
  }
  let checked: Promise<LookupAddress[]> | undefined;
  const addresses = (): Promise<LookupAddress[]> => {
    checked ??= allowedAddresses(url, from);
    return checked;
  };
  const checkedLookup: LookupFunction = (_, { all }, callback) => {
    addresses().then(
      (allowed) => (all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family)),
      (error) => callback(error, []),
    );
  };
  const dispatcher = await proxyAgent({
    connect: {
      lookup: checkedLookup,
      timeout: timeoutSeconds * 1000,
      servername: isIP(hostOf(url)) ? undefined : url.hostname,
    },
    headersTimeout: 0,
    bodyTimeout: 0,
    ...(from !== ANYWHERE && { proxyTunnel: true, clientFactory: tunnelTo(addresses) }),
  });
  const zone = async (): Promise<Zone> => {
    const allowed = await addresses().catch(() => []);
    return outermostZone(allowed.map(({ address }) => address));
  };
  return { dispatcher, zone };
}
