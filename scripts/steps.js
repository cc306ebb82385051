// What the npm scripts share. They are JavaScript so that they run on Windows too.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
process.chdir(root);

/** @type {Record<string, string>} */
const WHERE_TO_GET = { go: 'Install Go 1.25 or later from https://go.dev/dl/.' };

/**
 * Runs a program, and exits as it does if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string} its output, if that is piped
 */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawnSync(program, args, { stdio: 'inherit', ...options });
  if (error) console.error(`${program} could not be run (${error.message}). ${WHERE_TO_GET[program] ?? ''}`);
  if (status !== 0) process.exit(status ?? 1);
  return String(stdout ?? '');
}

/**
 * Runs a program beside others. Its output is held back until it ends, so that lines do not mix.
 * @param {string} program
 * @param {string[]} args
 * @returns {Promise<{ passed: boolean, output: string }>}
 */
export function runBeside(program, args) {
  return new Promise((resolve) => {
    let output = '';
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => { output += text; });
    child.on('error', (error) => { output += `${program} could not be run (${error.message}).\n`; });
    child.on('close', (status) => { resolve({ passed: status === 0, output }); });
  });
}

/** @param {string} folder @returns {{ version?: string, devDependencies?: Record<string, string> }} */
function manifestIn(folder) {
  const file = path.join(folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** Lets every script be the first thing that is run in a fresh clone. */
export function installDependencies() {
  const wanted = Object.entries(manifestIn('.').devDependencies ?? {});
  if (wanted.every(([name, version]) => manifestIn(path.join('node_modules', name)).version === version)) return;
  // A global install from a git URL runs this with settings that would send the install elsewhere.
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_config_(global|location|prefix|dry_run)$/i.test(name));
  run('npm', ['ci', '--include=dev', '--ignore-scripts'], { env: Object.fromEntries(inherited), stdio: ['ignore', 2, 2], shell: process.platform === 'win32' });
}

/** @param {string[]} folders @returns {string[]} */
export function testFilesIn(...folders) {
  return folders.flatMap((folder) => readdirSync(folder).filter((name) => name.endsWith('.test.js')).map((name) => path.join(folder, name)));
}

/** The folders of the tests that need no editor. */
export const HEADLESS = ['extension/test/gh', 'extension/test/host'];

/**
 * @param {string[]} files
 * @param {number} [atOnce] Node's own choice leaves a core idle, which is half of a small machine.
 * @param {string[]} [loading] how Node is to load the files
 * @returns {string[]} the arguments with which Node runs these tests
 */
export function testing(files, atOnce = availableParallelism(), loading = ['--import', 'tsx']) {
  return [...loading, '--test', '--test-reporter=spec', `--test-concurrency=${atOnce}`, ...files];
}
