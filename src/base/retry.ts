/** When an HTTP request is worth sending again. */

export const TRANSIENT_STATUSES: readonly number[] = [408, 429, 500, 502, 503, 504];

/** A `Retry-After` header, which is seconds or a date. 0 if it is missing or neither. */
export function retryAfterSeconds(header: string | null | undefined): number {
  const value = header ?? "";
  return (/^\d+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000) || 0;
}
