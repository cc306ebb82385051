// Records fixtures anew, by running the tests that name them, and rewrites their expected.json.
//   npm run fixtures -- pr-none sample   only these
//   npm run fixtures -- --headless       all that need no editor
//   npm run fixtures                     all, with VS Code for those that need it
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { runOffline, setUp } from './real-programs.js';
import { HEADLESS, run, testFilesIn, testing } from './steps.js';

const args = process.argv.slice(2);
const names = args.filter((arg) => arg !== '--headless');
const recording = { RECORD_FIXTURES: names.join(',') || 'all' };

/** @param {string[]} folders @param {string[]} wanted @returns {string[]} the test files that record any of the wanted fixtures, or any at all */
function recorders(folders, wanted) {
  const known = readdirSync('testdata/fixtures');
  // A test that reads the fixtures would fail on those that are about to be replaced.
  return testFilesIn(...folders).filter((file) => {
    const source = readFileSync(file, 'utf8');
    const mentions = (/** @type {string} */ name) => source.includes(`'${name}'`);
    return !source.includes('testdata/fixtures') && (wanted.length > 0 ? wanted.some(mentions) : /fixture/i.test(source) || known.some(mentions));
  });
}

/** @param {string[]} missing */
function failOn(missing) {
  if (missing.length === 0) return;
  console.error(`No test records ${missing.join(', ')}. Pass \`fixture: '${missing[0]}'\` in a test, or check the spelling.`);
  process.exit(2);
}

const EDITOR = ['extension/test/editor'];
const withEditor = args.includes('--headless') ? [] : recorders(EDITOR, names);
const headless = recorders(HEADLESS, names);
failOn(names.filter((name) => recorders([...HEADLESS, ...EDITOR], [name]).length === 0));

await import('./build.js');
// Always with the in-process gh, so that a recording does not depend on the gh that is installed.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'REVIEW_READER_E2E' && name !== 'TEST_GH'));
if (headless.length > 0) run(process.execPath, testing(headless), { env: { ...env, ...recording } });
if (withEditor.length > 0) {
  setUp();
  runOffline(testing(withEditor, 1), recording);
}
failOn(names.filter((name) => !existsSync(`testdata/fixtures/${name}/input.json`)));
run('go', ['test', './wasm', '-run', `TestFixtures/^(${names.join('|') || '.*'})$`, '-update']);
