// How often `origin` is right, in whole reads of generated histories: node --import tsx bench/origin/main.ts [first seed]
import { GitHub } from '../../extension/test/support/github';
import { threadOn } from '../../extension/test/support/scenarios';
import { heading, report } from '../speed/report';
import { History, type Line, type Origin } from './history';
import { readInFreshClone } from './read';

const HISTORIES = 80;
const FIRST_SEED = Number(process.argv[2] ?? 201); // the rules were improved on the seeds below 141

interface Case { want: Origin; got?: Origin; hasRebased: boolean; place: string; isInDiff: () => boolean }

/** Comments on each line that says anything, and reads them in a fresh clone, which lacks what a rebase has replaced. */
async function casesOf(seed: number): Promise<Case[]> {
  const history = new History(seed * 7919);
  const { repository } = history;
  history.editBranch('original');
  const first = repository.head;
  history.play();

  const github = await GitHub.start([], repository.root);
  const lines = new Map<string, Line>();
  const reviewThreads = history.today().flatMap(([name, all]) => all.flatMap((line, i) => {
    lines.set(`${name}:${i + 1}`, line);
    return /\w/.test(line.text) ? [threadOn(repository, name, i + 1, `${name}:${i + 1}`)] : [];
  }));
  github.addPull({ number: 7, headRefName: 'topic', headRefOid: repository.head, baseRefOid: history.base, reviews: [{ body: '', commit: first }], reviewThreads });
  const comments = await readInFreshClone(repository, github);
  github.stop();
  if (comments.length !== reviewThreads.length) throw new Error('comments are missing');
  return comments.map(({ file, line, body, origin }) => ({
    want: lines.get(body)?.origin as Origin, got: origin, hasRebased: history.hasRebased, place: `seed ${seed}, ${body}`, isInDiff: () => history.isInDiff(file, line),
  }));
}

const cases: Case[] = [];
for (let seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) cases.push(...await casesOf(seed));

function reportShare(name: string, some: Case[], target?: number): void {
  report(`${name}, of ${some.length} lines`, 100 * some.filter(({ want, got }) => got !== want).length / some.length, '%', target);
}

heading(`Wrong or absent origins in ${HISTORIES} generated histories`);
reportShare('all', cases, 5);
for (const origin of ['original', 'fix', 'outside']) reportShare(`  ${origin}`, cases.filter(({ want }) => want === origin), 5);
reportShare('  after a rebase', cases.filter(({ hasRebased }) => hasRebased), 5);
report('absent', cases.filter(({ got }) => got === undefined).length, '');
const disowned = cases.filter(({ want, got }) => want !== 'outside' && got === 'outside');
const inDiff = disowned.filter(({ isInDiff }) => isInDiff());
report('`outside`, but written by the pull request', inDiff.length, '', 0);
for (const { place } of inDiff) console.log(`    ${place}`);
report("  or written back as it was, so that git's diff lacks it", disowned.length - inDiff.length, '');
