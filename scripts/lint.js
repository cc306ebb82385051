import { installDependencies, run } from './steps.js';

const STATICCHECK = 'honnef.co/go/tools/cmd/staticcheck@v0.8.2';

installDependencies();
const unformatted = run('gofmt', ['-l', 'bench', 'core', 'internal', 'scripts', 'wasm'], { stdio: ['ignore', 'pipe', 2] });
if (unformatted) {
  console.error(`Run gofmt -w on:\n${unformatted}`);
  process.exit(1);
}

// The reactor only builds for WASM, so it is checked a second time with that target.
run('go', ['install', STATICCHECK], { env: { ...process.env, GOBIN: `${process.cwd()}/build` } });
const forWasm = { env: { ...process.env, GOOS: 'wasip1', GOARCH: 'wasm' } };
run('go', ['vet', './...']);
run('go', ['vet', '-tags=faults', './wasm'], forWasm);
run('build/staticcheck', ['./...']);
run('build/staticcheck', ['-tags=faults', './wasm'], forWasm);

run(process.execPath, ['node_modules/typescript/bin/tsc']);
run(process.execPath, ['node_modules/eslint/bin/eslint.js', '--max-warnings=0', '.']);
