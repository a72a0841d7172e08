import { existsSync } from 'node:fs';

const containerVariables = ['REMOTE_CONTAINERS', 'CODESPACES', 'DEVCONTAINER', 'container'];
const containerMarkers = ['/.dockerenv', '/run/.containerenv'];

/** Such a place has a home of its own, so hooks that were set up on the developer's desktop do not reach it. */
export function remoteKind(
  env: NodeJS.ProcessEnv,
  exists = existsSync,
): 'container' | 'WSL' | 'SSH' | undefined {
  if (containerVariables.some((name) => env[name]) || containerMarkers.some((file) => exists(file))) {
    return 'container';
  }
  if (env.WSL_DISTRO_NAME) return 'WSL';
  return env.SSH_CONNECTION ? 'SSH' : undefined;
}
