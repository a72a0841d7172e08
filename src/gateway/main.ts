import { createServer } from 'node:http';
import { format } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { InputError, messageOf } from '../core/errors';
import { redactProse } from '../guard';
import { Gateway } from './gateway';
import { claimHome } from './lock';
import { serve, type Host } from './routes';

const tickMs = 2000;
const idleMs = 20 * 60_000;
/** A gateway that cannot work says why for this long, then makes way for a fresh try. */
const faultMs = 1000;
const tidyEveryMs = 5 * 60_000;

/** Runs the gateway of a home until it is stopped or idle. Returns at once if another one runs. */
export async function runGateway(leewayHome: string): Promise<void> {
  process.umask(0o077);
  // Set here, as a runtime that did not know this flag would refuse to start with it.
  setFlagsFromString('--heap-growing-percent=20');
  redactErrorLog();
  const server = createServer({ requestTimeout: 0 });
  const lock = await claimHome(server, leewayHome);
  if (!lock) return;

  let gateway: Gateway | undefined;
  let open = 0;
  let busyAt = performance.now();
  let tidiedAt = performance.now() - tidyEveryMs;

  const host: Host = {
    gateway: () => opening,
    stop({ handOver }) {
      // Without a reply, a waiting hook sends its call again.
      if (!handOver) gateway?.asks.endAll('stopped');
      setTimeout(() => {
        gateway?.save();
        process.exit(0);
      }, 20);
    },
  };

  const opening = Gateway.open(leewayHome).then(
    (opened) => (gateway = opened),
    (error: unknown) => {
      setTimeout(() => host.stop({}), faultMs);
      throw new InputError(`It cannot start (${messageOf(error)}). Run "leeway setup" to repair it.`);
    },
  );
  opening.catch(console.error);

  server.on('request', (request, response) => {
    open++;
    response.once('close', () => {
      open--;
      busyAt = performance.now();
    });
    void serve(host, request, response);
  });
  process.on('SIGTERM', () => host.stop({ handOver: true }));

  setInterval(() => {
    const now = performance.now();
    // Saving would bring back a home that was deleted.
    if (!lock.isHeld()) process.exit(0);
    if (open === 0 && now - busyAt > idleMs) host.stop({});
    if (!gateway || now - tidiedAt < tidyEveryMs) return;
    tidiedAt = now;
    gateway.save();
    Promise.all([gateway.sessions.prune(Date.now()), gateway.checkpoints.prune(Date.now())]).catch(
      console.error,
    );
  }, tickMs);
}

/** An error's message can quote a call, and the log is a file like any other. */
function redactErrorLog(): void {
  console.error = (...parts: unknown[]) => {
    process.stderr.write(`${new Date().toISOString()} ${redactProse(format(...parts))}\n`);
  };
  // A full disk must not turn a logged error into a crash.
  process.stderr.on('error', () => undefined);
  process.on('unhandledRejection', console.error);
}
