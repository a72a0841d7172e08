const megabyte = 1024 * 1024;

export const limits = {
  payloadBytes: 32 * megabyte,
  commandBytes: megabyte,
  nesting: 64,
} as const;

/** Input past a stated limit. The call is refused, with this message as the reason. */
export class LimitError extends Error {}
