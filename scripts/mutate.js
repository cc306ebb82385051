// Mutation testing: npm run mutate -- [--workers 2] [package folders or Go files]. It needs sh.
//
// gremlins chooses the mutants, but they are run here. Its own run copies the whole repository, takes a mutant that does
// not compile for killed, and skips every condition of a `case`, which Go's coverage does not record.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { root, run, runBeside } from './steps.js';

const GREMLINS = 'github.com/go-gremlins/gremlins/cmd/gremlins@v0.6.0';
/** What decides, and what writes. A folder stands for its package, and a path that ends in * for the files that begin so. */
const TARGETS = [
  'ci', 'anchor/patch', 'rules/turns', 'rules/readiness', 'rules/following', 'rules/guard', 'tools/resolve', 'tools/apply',
  'anchor/change', 'rules/signoff', 'rules/weakening', 'rules/moves',
  'source/github/find*', 'source/github/match*', 'source/github/writer*', 'host/store/journal*', 'bots/bots.go', 'bots/asking.go',
];
const LEAST_PERCENT = 90;

/** @type {Record<string, Record<string, string>>} What each of gremlins' mutators makes of a token. */
const MUTATORS = {
  ARITHMETIC_BASE: { '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' },
  CONDITIONALS_BOUNDARY: { '<': '<=', '<=': '<', '>': '>=', '>=': '>' },
  CONDITIONALS_NEGATION: { '==': '!=', '!=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' },
  INCREMENT_DECREMENT: { '++': '--', '--': '++' },
  INVERT_ASSIGNMENTS: { '+=': '-=', '-=': '+=', '*=': '/=', '/=': '*=' },
  INVERT_BITWISE: { '&': '|', '|': '&', '^': '&', '&^': '&', '<<': '>>', '>>': '<<' },
  INVERT_BWASSIGN: { '&=': '|=', '|=': '&=', '^=': '&=', '&^=': '&=', '<<=': '>>=', '>>=': '<<=' },
  INVERT_LOGICAL: { '&&': '||', '||': '&&' },
  INVERT_LOOPCTRL: { break: 'continue', continue: 'break' },
  REMOVE_SELF_ASSIGNMENTS: { '+=': '=', '-=': '=', '*=': '=', '/=': '=', '%=': '=', '&=': '=', '|=': '=', '^=': '=' },
};

/** @typedef {{ file: string, line: number, column: number, from: string, to: string, offset: number }} Mutant */
/** @typedef {'killed' | 'endless' | 'survived' | 'invalid'} Fate */

/** @param {string} target a package's folder, one file, or the start of some files' paths and * */
function folderOf(target) {
  return /(\.go|\*)$/.test(target) ? path.dirname(target) : target;
}

/** @param {string} target @returns {string[]} */
function sourcesOf(target) {
  const files = readdirSync(folderOf(target)).map((name) => path.join(folderOf(target), name));
  return files.filter((file) => file.startsWith(path.normalize(target.replace(/\*$/, ''))) && file.endsWith('.go') && !file.endsWith('_test.go'));
}

/** @param {string[]} files @returns {Mutant[]} */
function mutantsOf(files) {
  // Go ignores a folder that starts with "_" and gremlins does not, so it lists the mutants without building anything.
  const module = mkdtempSync(path.join(scratch, 'list-'));
  writeFileSync(path.join(module, 'go.mod'), 'module empty\n');
  writeFileSync(path.join(module, 'empty.go'), 'package empty\n');
  for (const file of files) cpSync(file, path.join(module, '_', path.basename(file)));
  const flags = Object.keys(MUTATORS).map((name) => `--${name.toLowerCase().replaceAll('_', '-')}`);
  const listing = ['unleash', '--silent', '--dry-run', '--workers=1', '--output=found.json', ...flags];
  run(path.join(root, 'build/gremlins'), listing, { cwd: module });

  const report = path.join(module, 'found.json');
  /** @type {{ file_name: string, mutations: { type: string, line: number, column: number }[] }[]} */
  const found = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).files : [];
  return files.flatMap((file) => {
    const mutations = found.find((entry) => path.basename(entry.file_name) === path.basename(file))?.mutations ?? [];
    mutations.sort((a, b) => a.line - b.line || a.column - b.column);
    return mutations.flatMap((mutation) => locate(file, mutation));
  });
}

/** @param {string} file @param {{ type: string, line: number, column: number }} mutation @returns {Mutant[]} */
function locate(file, { type, line, column }) {
  const source = sourceOf(file);
  const offset = source.split('\n', line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
  const changes = Object.entries(MUTATORS[type] ?? {}).filter(([from]) => source.startsWith(from, offset));
  changes.sort(([a], [b]) => b.length - a.length);
  return changes.slice(0, 1).map(([from, to]) => ({ file, line, column, from, to, offset }));
}

/** Go's columns count bytes, and so do the offsets in a text read as Latin-1. @param {string} file */
function sourceOf(file) {
  return readFileSync(file, 'latin1');
}

/**
 * Builds and runs a package's tests. An overlay stands in for the mutant's file, which is never written.
 * @param {string} folder
 * @param {string} work a folder that nothing else is using
 * @param {Mutant} [mutant]
 * @returns {Promise<{ fate: Fate, output: string }>}
 */
async function test(folder, work, mutant) {
  const overlay = path.join(work, 'overlay.json');
  const program = path.join(work, 'tests');
  /** @type {Record<string, string>} */
  const replaced = {};
  if (mutant) {
    const source = sourceOf(mutant.file);
    const copy = path.join(work, 'mutant.go');
    writeFileSync(copy, source.slice(0, mutant.offset) + mutant.to + source.slice(mutant.offset + mutant.from.length), 'latin1');
    replaced[path.resolve(mutant.file)] = copy;
  }
  writeFileSync(overlay, JSON.stringify({ Replace: replaced }));
  rmSync(program, { force: true });
  const quickly = ['-vet=off', '-gcflags=-N -l -dwarf=false', '-ldflags=-s -w'];
  const build = await runBeside('go', ['test', '-c', '-o', program, '-overlay', overlay, ...quickly, path.resolve(folder)]);
  if (!build.passed || !existsSync(program)) return { fate: 'invalid', output: build.output };

  // The limits are on processor time and memory, so a busy machine cannot make a mutant look endless.
  const limited = 'ulimit -t 10; ulimit -d 1000000; cd "$1" && "$2" -test.failfast || { echo "status $?"; exit 1; }';
  const { passed, output } = await runBeside('sh', ['-c', limited, 'sh', folder, program]);
  if (passed) return { fate: 'survived', output };
  return { fate: /out of memory|cannot allocate memory|status 1\d\d\n$/.test(output) ? 'endless' : 'killed', output };
}

/** @param {string} target @param {number} workers @returns {Promise<Record<Fate, number>>} */
async function mutate(target, workers) {
  const folder = folderOf(target);
  const unchanged = await test(folder, scratch);
  if (unchanged.fate !== 'survived') {
    console.error(`${folder} needs tests that pass before it is mutated.\n${unchanged.output}`);
    process.exit(1);
  }
  const mutants = mutantsOf(sourcesOf(target));
  console.log(`${target}: ${mutants.length} mutants`);
  const counts = { killed: 0, endless: 0, survived: 0, invalid: 0 };
  const queue = mutants.values();
  await Promise.all(Array.from({ length: workers }, async (_, worker) => {
    const work = path.join(scratch, `worker-${worker}`);
    mkdirSync(work, { recursive: true });
    for (const mutant of queue) {
      const { fate } = await test(folder, work, mutant);
      counts[fate]++;
      if (fate === 'survived' || fate === 'endless') {
        console.log(`  ${fate} ${mutant.file}:${mutant.line}:${mutant.column}  ${mutant.from} → ${mutant.to}`);
      }
    }
  }));
  return counts;
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { workers: { type: 'string', default: '1' } } });
const targets = positionals.length > 0 ? positionals : TARGETS.map((name) => `core/${name}`);
const scratch = mkdtempSync(path.join(tmpdir(), 'mutate-'));
process.on('exit', () => { rmSync(scratch, { recursive: true, force: true }); });
process.on('SIGINT', () => { process.exit(130); });
run('go', ['install', GREMLINS], { env: { ...process.env, GOBIN: path.join(root, 'build') } });

/** @type {Record<string, Record<Fate | 'percent', number>>} */
const table = {};
for (const target of targets) {
  const counts = await mutate(target, Math.max(1, Number(values.workers) || 1));
  const caught = counts.killed + counts.endless;
  table[target] = { ...counts, percent: counts.survived === 0 ? 100 : Math.floor(1000 * caught / (caught + counts.survived)) / 10 };
}
console.table(table);
console.log('An endless mutant used up its processor time or memory, and counts as killed. An invalid one does not compile.');
if (Object.values(table).some(({ percent }) => percent < LEAST_PERCENT)) {
  console.error(`The tests of each package must kill ${LEAST_PERCENT}% of its valid mutants.`);
  process.exitCode = 1;
}
