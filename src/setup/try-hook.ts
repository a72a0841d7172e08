import { exec } from 'node:child_process';
import { tmpdir } from 'node:os';
import { adapters, doctorSession, gatingEvents, readHook } from '../agents';
import type { AgentName } from '../core/call';
import type { Where } from './agent-hooks';
import { hookCommand } from './launcher';

const patienceSeconds = 45;
/** The shell in which agents run a hook. */
const shell = process.platform === 'win32' ? 'powershell.exe' : '/bin/sh';

function runHook(command: string, payload: object, env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((resolve, reject) => {
    const hook = exec(
      command,
      { env, shell, timeout: patienceSeconds * 1000, windowsHide: true },
      (error, out, errors) => {
        if (!error) return resolve(out.trim());
        reject(
          new Error(
            error.killed ? `no reply in ${patienceSeconds} s` : errors.trim() || `exit ${error.code}`,
          ),
        );
      },
    );
    hook.stdin?.on('error', () => undefined).end(JSON.stringify(payload));
  });
}

/** Sends a harmless call through the registered command, as the agent would. Throws unless it is let through. */
export async function tryHook(agent: AgentName, { leewayHome, env }: Where): Promise<void> {
  const payload = adapters[agent].settings.sampleCall(doctorSession, tmpdir(), 'README.md');
  for (const event of gatingEvents(agent)) {
    const hook = readHook(agent, event, payload);
    const reply = await runHook(hookCommand(leewayHome, agent, event), payload, env);
    if (reply === hook.reply({ kind: 'allow' }) || reply === hook.reply({ kind: 'no-opinion' })) continue;
    const reason = /"(?:\w*[rR]eason|agent_message)":("(?:[^"\\]|\\.)*")/.exec(reply)?.[1];
    throw new Error(reason ? String(JSON.parse(reason)) : `it printed ${reply}`);
  }
}
