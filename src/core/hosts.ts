const loopback = /^((.+\.)?localhost|127(\.\d{1,3}){3}|0\.0\.0\.0|\[?::1\]?)(:\d+)?$/i;

export function isLoopback(host: string | undefined): boolean {
  return host !== undefined && loopback.test(host);
}
