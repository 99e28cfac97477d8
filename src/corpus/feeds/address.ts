/** The address rule: a link or a redirect may lead outwards, towards the public internet, and never inwards. */
import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

/** From the outside in. `special` is all that is left, such as the link-local range of cloud metadata services. */
const ZONES = ["public", "private", "loopback", "special"] as const;
export type Zone = (typeof ZONES)[number];

/** What the user names themselves may be anywhere. */
export const ANYWHERE: Zone = "special";

const PRIVATE_RANGES: string[] = ["private", "uniqueLocal", "carrierGradeNat"];
const GLOBAL_IPV6: [ipaddr.IPv4 | ipaddr.IPv6, number] = ipaddr.parseCIDR("2000::/3");
const NAT64: [ipaddr.IPv4 | ipaddr.IPv6, number] = ipaddr.parseCIDR("64:ff9b::/96");

export function zoneOf(address: string): Zone {
  const ip = ipaddr.process(address);
  if (ip.kind() === "ipv6" && ip.match(NAT64)) return zoneOf(ip.toByteArray().slice(12).join("."));
  const range = ip.range();
  if (range === "unicast" && (ip.kind() === "ipv4" || ip.match(GLOBAL_IPV6))) return "public";
  if (range === "loopback") return "loopback";
  return PRIVATE_RANGES.includes(range) ? "private" : "special";
}

export function mayReach(from: Zone, address: string): boolean {
  return ZONES.indexOf(zoneOf(address)) <= ZONES.indexOf(from);
}

/** The zone that gives links the least reach, among those of a host's addresses. */
export function outermostZone(addresses: string[]): Zone {
  return ZONES.find((zone) => addresses.some((address) => zoneOf(address) === zone)) ?? "public";
}

/** The name or address, without the brackets around IPv6. */
export function hostOf({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

export function isWebUrl({ protocol }: URL): boolean {
  return protocol === "http:" || protocol === "https:";
}

/** Judges what can be judged before connecting. A host name is judged by `mayReach`, once it is resolved. */
export function mayFollow(from: Zone, url: URL): boolean {
  const host = hostOf(url);
  return isWebUrl(url) && (isIP(host) === 0 || mayReach(from, host));
}

/** The address as it may be stored or shown. */
export function withoutPassword(url: URL): URL {
  return Object.assign(new URL(url), { username: "", password: "" });
}
