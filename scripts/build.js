// Builds the module, the extension and the command line into dist/.
import { chmodSync, copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installDependencies, run } from './steps.js';

installDependencies();
run('go', ['run', './scripts/buildwasm'], { stdio: ['ignore', 2, 2] });

const { build } = await import('esbuild');
/** @type {import('esbuild').BuildOptions} */
const shared = { bundle: true, platform: 'node', target: 'node18', format: 'cjs', external: ['vscode'], outdir: 'dist', outExtension: { '.js': '.cjs' }, logLevel: 'warning' };
await Promise.all([
  build({ ...shared, entryPoints: { extension: 'extension/editor/extension.ts', worker: 'extension/core/worker.ts' } }),
  build({ ...shared, entryPoints: { cli: 'extension/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
]);
chmodSync('dist/cli.cjs', 0o755);
copyFileSync('example-agent.md', 'dist/review-resolver.agent.md'); // VS Code knows an agent by this suffix
writeFileSync('dist/third-party-licenses.txt', licences());

/** @returns {string} the licence of everything that is compiled or bundled into dist/ */
function licences() {
  /** @type {import('node:child_process').SpawnSyncOptions} */
  const piped = { stdio: ['ignore', 'pipe', 2], env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } };
  const modules = run('go', ['list', '-deps', '-f', '{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}', './wasm'], piped);
  const shim = '@bjorn3/browser_wasi_shim';
  const parts = [`Go\t${run('go', ['env', 'GOROOT'], piped).trim()}`, `${shim}\tnode_modules/${shim}`, ...new Set(modules.split(/\r?\n/).filter(Boolean))];
  return parts.flatMap((part) => {
    const [name, folder = ''] = part.split('\t');
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^LICENSE(?!-APACHE)/.test(file)) : [];
    return files.map((file) => `==== ${name} ====\n\n${readFileSync(path.join(folder, file), 'utf8')}`);
  }).join('\n');
}
