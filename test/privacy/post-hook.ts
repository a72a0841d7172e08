import { sendHook } from '../../src/client/hook';
import type { Developer } from '../support/leeway';

/** Sends a payload straight to the running gateway, which spares hundreds of calls a shell each. */
export function postHook({ user }: Developer, event: string, fields: object) {
  const payload = { session_id: 'session', cwd: user.project, hook_event_name: event, ...fields };
  const request = { event, payload: Buffer.from(JSON.stringify(payload)), seconds: 60, processes: '' };
  return sendHook(user.leewayHome, { agent: 'claude', ...request });
}
