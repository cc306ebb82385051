import { installDependencies, run } from './steps.js';

const LINTERS = ['honnef.co/go/tools/cmd/staticcheck@v0.8.2', 'golang.org/x/tools/cmd/deadcode@v0.53.0'];

/** For a program that lists its findings and exits with 0. @param {string} cure @param {string} program @param {string[]} args */
function failOnOutput(cure, program, args, options = {}) {
  const findings = run(program, args, { ...options, stdio: ['ignore', 'pipe', 2] });
  if (!findings) return;
  console.error(`${cure}\n${findings}`);
  process.exit(1);
}

installDependencies();
failOnOutput('Run gofmt -w on:', 'gofmt', ['-l', 'bench', 'core', 'internal', 'scripts', 'wasm']);
for (const linter of LINTERS) run('go', ['install', linter], { env: { ...process.env, GOBIN: `${process.cwd()}/build` } });

// The reactor only builds for WASM, so it is checked a second time with that target.
const forWasm = { env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } };
run('go', ['vet', './...']);
run('go', ['vet', '-tags=faults', './wasm'], forWasm);
run('build/staticcheck', ['./...']);
run('build/staticcheck', ['-tags=faults', './wasm'], forWasm);
failOnOutput('Only tests call these, if anything does. Delete them:', 'build/deadcode', ['-filter=^copilot-review-reader/core/', './...'], forWasm);
failOnOutput('Nothing calls these. Delete them:', 'build/deadcode', ['-test', './...'], forWasm);

run(process.execPath, ['node_modules/typescript/bin/tsc']);
run(process.execPath, ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.']);
