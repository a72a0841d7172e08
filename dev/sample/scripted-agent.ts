import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { hookCommand } from '../../src/setup/launcher';

/** A call, with paths that start at the agent's folder. */
export type Step =
  | { readonly shell: string }
  | { readonly read: string }
  | { readonly write: string; readonly content: string }
  | { readonly edit: string; readonly from: string; readonly to: string }
  | { readonly sql: string }
  | { readonly tool: string; readonly input: object };

export interface Reply {
  readonly allowed: boolean;
  readonly reason: string;
}

export interface User {
  readonly leewayHome: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Speaks to the real hook as Claude Code does. It only asks: it never runs a call. */
export class ScriptedAgent {
  readonly session = randomUUID();

  constructor(
    private readonly user: User,
    readonly cwd: string,
  ) {}

  async prompt(prompt: string): Promise<void> {
    await this.send('UserPromptSubmit', { prompt });
  }

  /** Resolves when Leeway has decided. `giveUp` ends the hook, as an agent that is interrupted does. */
  async call(step: Step, giveUp?: AbortSignal): Promise<Reply> {
    const printed = await this.send(
      'PreToolUse',
      { ...this.toolUse(step), tool_use_id: randomUUID() },
      giveUp,
    );
    const { hookSpecificOutput: reply } = JSON.parse(printed || '{}') as {
      hookSpecificOutput?: Record<string, string>;
    };
    return { allowed: reply?.permissionDecision === 'allow', reason: reply?.permissionDecisionReason ?? '' };
  }

  async report(step: Step, output: string): Promise<void> {
    await this.send('PostToolUse', { ...this.toolUse(step), tool_response: { stdout: output } });
  }

  private toolUse(step: Step) {
    const use = (name: string, input: object) => ({ tool_name: name, tool_input: input });
    const at = (path: string) => ({ file_path: join(this.cwd, path) });
    if ('shell' in step) return use('Bash', { command: step.shell });
    if ('read' in step) return use('Read', at(step.read));
    if ('write' in step) return use('Write', { ...at(step.write), content: step.content });
    if ('edit' in step) return use('Edit', { ...at(step.edit), old_string: step.from, new_string: step.to });
    return 'sql' in step ? use('mcp__shop-db__execute_sql', { query: step.sql }) : use(step.tool, step.input);
  }

  private send(event: string, fields: object, giveUp?: AbortSignal): Promise<string> {
    const command = hookCommand(this.user.leewayHome, 'claude', event);
    const hook = spawn(command, {
      shell: true,
      cwd: this.cwd,
      env: this.user.env,
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    giveUp?.addEventListener('abort', () => hook.kill());
    const payload = {
      session_id: this.session,
      cwd: this.cwd,
      hook_event_name: event,
      permission_mode: 'bypassPermissions',
    };
    hook.stdin.on('error', () => undefined).end(JSON.stringify({ ...payload, ...fields }));
    return text(hook.stdout);
  }
}
