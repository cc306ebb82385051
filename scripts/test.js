// The Go tests and the fixtures in wazero, and beside them the tests that need no editor, against the same module.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { HEADLESS, run, runBeside, testFilesIn, testing } from './steps.js';

// The simulation would spend a fifth of its time on collecting garbage.
process.env.GOGC ??= '400';

await import('./build.js');
run('go', ['run', './scripts/buildwasm', '-tags', 'faults', '-o', 'build/faults.wasm']);

// A process takes longer to load GitHub's schema and compile the module than most test files take to run, so the files
// share a few processes. There are more of those than cores, because some tests wait on a real clock.
const processes = availableParallelism() + 2;
// The longest files are dealt out first, so that the processes end at about the same time.
const LONG = /\/(checkout|cli-reads|cli-writes|context|hook|limits|loop|waiting)\.test/;
const all = testFilesIn(...HEADLESS).map((file) => file.replaceAll('\\', '/'));
const files = [...all.filter((file) => LONG.test(file)), ...all.filter((file) => !LONG.test(file))];
rmSync('build/tests', { recursive: true, force: true });
mkdirSync('build/tests', { recursive: true });
// Only now, as Go fails if a folder vanishes while it looks for packages.
const goTests = runBeside('go', ['test', '-vet=off', './...']); // `npm run lint` runs go vet
const groups = Array.from({ length: processes }, (_, group) => {
  const suites = files.filter((_, i) => i % processes === group).map((file) => `describe('${file}', () => import('../../${file}'));`);
  const entry = `build/tests/group-${group}.js`;
  writeFileSync(entry, ["import { describe } from 'node:test';", ...suites].join('\n'));
  return entry;
});
const { build } = await import('esbuild');
await build({
  entryPoints: groups, outdir: 'build/tests', outExtension: { '.js': '.test.js' }, bundle: true, packages: 'external',
  platform: 'node', format: 'esm', sourcemap: true, sourcesContent: false, logLevel: 'warning',
});

// The tests start hundreds of Node processes, which make no TLS connection, but would each parse the extra certificates.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
const nodeTests = spawn(process.execPath, testing(testFilesIn('build/tests'), processes, ['--enable-source-maps']), { stdio: 'inherit', env });
const [nodeStatus] = await once(nodeTests, 'close');
const go = await goTests;
console.log(`\n${go.output}\nThe Node tests ${nodeStatus === 0 ? 'passed' : 'FAILED'}. The Go tests ${go.passed ? 'passed' : 'FAILED'}.`);
process.exitCode = nodeStatus === 0 && go.passed ? 0 : 1;
