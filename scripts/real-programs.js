// Sets up real VS Code, Copilot Chat and gh, and runs Node beside them with no network but loopback.
import { homedir } from 'node:os';
import path from 'node:path';
import { run } from './steps.js';

export const programs = process.env.REVIEW_READER_E2E ?? path.join(homedir(), '.cache', 'review-reader-e2e');

export function setUp() {
  if (process.platform !== 'linux') {
    console.error('This needs Linux, to cut the real Copilot off from the network. Use a container or WSL.');
    process.exit(1);
  }
  // npm's own settings for this project must not steer the installs made there.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_)?prefix|package_)/i.test(name)));
  run('bash', ['scripts/install-e2e.sh', programs], { env });
  run('npm', ['run', '--silent', 'package']);
}

/**
 * Copilot has outside addresses of its own, so it is never started any other way.
 * @param {string[]} args for Node
 * @param {Record<string, string>} [env]
 */
export function runOffline(args, env = {}) {
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  run('unshare', [...asRoot, '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', process.execPath, ...args], {
    env: { ...process.env, REVIEW_READER_E2E: programs, ...env },
  });
}
