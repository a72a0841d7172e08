import { dirname, join } from 'node:path';
import type { HookSettings, Inspection, Obstacle } from '../adapter';
import { claudeCall, claudeEntry } from '../claude-dialect';
import { movableFolder } from '../folders';
import { switchedOff } from '../switches';
import { valueAt } from '../values';

const approve = 'Start Codex, type /hooks and approve the Leeway hooks.';

function approvalObstacles({ hook, read }: Inspection, config: string): Obstacle[] {
  const state = valueAt(
    read(config),
    'hooks',
    'state',
    `${hook.file}:pre_tool_use:${hook.group}:${hook.index}`,
  );
  if (valueAt(state, 'enabled') === false) {
    return [
      { message: `${config} turns Leeway's hook off.`, fix: 'Start Codex, type /hooks and turn it on.' },
    ];
  }
  if (valueAt(state, 'trusted_hash')) return [];
  return [{ message: 'Codex skips the hook until you approve it.', fix: approve }];
}

export const settings: HookSettings = {
  programs: ['codex'],
  folder: (env) => movableFolder(env, 'CODEX_HOME', '.codex'),
  file: 'hooks.json',
  events: [
    'PreToolUse',
    'PermissionRequest',
    'PostToolUse',
    'UserPromptSubmit',
    'SessionStart',
    'SessionEnd',
  ],
  entry: claudeEntry,
  nextStep: `${approve} Until then Codex is not guarded.`,
  obstacles(inspection) {
    const config = join(dirname(inspection.hook.file), 'config.toml');
    const files = [config, ...inspection.projects.map((project) => join(project, '.codex', 'config.toml'))];
    return [
      ...switchedOff(inspection, files, 'features.hooks', false),
      ...approvalObstacles(inspection, config),
    ];
  },
  sampleCall: (session, cwd, path) => claudeCall('PreToolUse', session, cwd, 'view_image', { path }),
};
