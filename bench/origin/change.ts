// How often `change` is right, on the histories that measure `origin`: node --import tsx bench/origin/change.ts [first seed]
import type { Where } from '../../extension/core/results';
import { GitHub } from '../../extension/test/support/github';
import { threadOn } from '../../extension/test/support/scenarios';
import { heading, report } from '../speed/report';
import { History } from './history';
import { readInFreshClone } from './read';

const HISTORIES = 80;
const FIRST_SEED = Number(process.argv[2] ?? 201);
const CLONES = { 'a whole clone': [], 'a clone of depth 1': ['--depth=1'] };

interface Case { want: Where; got?: Where; isEdited: boolean; hasRebased: boolean; clone: string }

/** Comments on each line of the first commit that says anything, and then lets the history go on. */
async function casesOf(seed: number): Promise<Case[]> {
  const history = new History(seed * 7919);
  const { repository } = history;
  history.editBranch('original');
  const reviewThreads = history.today().flatMap(([name, lines]) =>
    lines.flatMap(({ text }, i) => /\w/.test(text) ? [threadOn(repository, name, i + 1, `${name}:${i + 1}`)] : []));
  const editsSince = history.watchEdits();
  history.play();
  const files = editsSince();
  const hasAnyChange = history.today().length > files.size || [...files.values()].some(({ edited, isRenamed }) => edited.length > 0 || isRenamed);

  const github = await GitHub.start([], repository.root);
  github.addPull({ number: 7, headRefName: 'topic', headRefOid: repository.head, baseRefOid: history.base, reviewThreads });
  const cases: Case[] = [];
  for (const [clone, flags] of Object.entries(CLONES)) {
    for (const { body, change } of await readInFreshClone(repository, github, ...flags)) {
      const [name = '', line] = body.split(':');
      const distances = files.get(name)?.edited.map((at) => Math.abs(at - Number(line))) ?? [];
      const want = distances.some((distance) => distance <= 3.5) ? 'atLines' : distances.length > 0 ? 'inFile' : hasAnyChange ? 'elsewhere' : 'none';
      cases.push({ want, got: change?.where, isEdited: distances.includes(0), hasRebased: history.hasRebased, clone });
    }
  }
  github.stop();
  if (cases.length !== reviewThreads.length * Object.keys(CLONES).length) throw new Error('comments are missing');
  return cases;
}

const cases: Case[] = [];
for (let seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) cases.push(...await casesOf(seed));

function reportShare(name: string, some: Case[], target?: number): void {
  report(`${name}, of ${some.length} comments`, 100 * some.filter(({ want, got }) => got !== want).length / some.length, '%', target);
}

heading(`Wrong or absent changes in ${HISTORIES} generated histories`);
for (const clone of Object.keys(CLONES)) reportShare(`in ${clone}`, cases.filter((one) => one.clone === clone), 3);
for (const where of ['atLines', 'inFile', 'elsewhere', 'none']) reportShare(`  ${where}`, cases.filter(({ want }) => want === where));
reportShare('  after a rebase', cases.filter(({ hasRebased }) => hasRebased));
report('absent', cases.filter(({ got }) => got === undefined).length, '');
report('`none`, although the commented line was edited', cases.filter(({ got, isEdited }) => got === 'none' && isEdited).length, '', 0);
