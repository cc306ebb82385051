// Whether `sinceReview` has all of the author's lines and none of the base's: node --import tsx bench/since/main.ts [first seed]
import path from 'node:path';
import type { Report, SinceReview } from '../../extension/core/results';
import { GitHub } from '../../extension/test/support/github';
import { VIEWER } from '../../extension/test/support/github-data';
import { Headless } from '../../extension/test/support/headless';
import { Repository, temporaryFolder } from '../../extension/test/support/repository';
import { heading, report } from '../speed/report';
import { History, tagsIn } from './history';

const HISTORIES = 200;
const FIRST_SEED = Number(process.argv[2] ?? 1001); // the rules were improved on the seeds below 401

interface Case { name: string; steps: Set<string>; isUnknown: boolean; isEmpty: boolean; due: number; moved: number; missed: string[]; wrong: string[] }

async function sinceReviewIn(folder: string, github: GitHub): Promise<SinceReview | undefined> {
  const cleanUps: (() => unknown)[] = [];
  const host = new Headless({ after: (work) => cleanUps.push(work as () => unknown) }, [folder], { env: github.env });
  const { value } = await host.run('report', { pr: 7, mine: true }, { options: { unbounded: true } });
  for (const cleanUp of cleanUps) await cleanUp();
  return (value as Report).sinceReview;
}

/** A reviewer's clone has only the base as it was at the review, so all else comes from GitHub. */
async function casesOf(seed: number): Promise<Case[]> {
  const history = new History(seed * 7919);
  const { repository } = history;
  const reviewers = new Repository(path.join(temporaryFolder(), 'clone'));
  repository.git('clone', '-q', '--no-local', '--single-branch', '--branch=main', repository.root, reviewers.root);
  reviewers.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  const firstBase = history.tagsAt('main');
  history.edit('a');
  history.edit('a');
  const commit = repository.head;
  history.play();

  const [reviewed, base, head] = [history.tagsAt(commit), history.tagsAt('main'), history.tagsAt('HEAD')];
  const isDue = (tag: string): boolean => firstBase.has(tag) ? reviewed.has(tag) && base.has(tag) : true; // after a merge with no edit of the author's
  const added = [...head].filter((tag) => tag.startsWith('@n'));
  const removed = [...new Set([...reviewed, ...base])].filter((tag) => isDue(tag) && !head.has(tag));

  const github = await GitHub.start([], repository.root);
  const reviews = [{ author: VIEWER, body: 'See my comments.', commit }];
  github.addPull({ number: 7, author: 'sam', headRefName: 'topic', headRefOid: repository.head, baseRefOid: repository.git('rev-parse', 'main'), reviews });
  const cases: Case[] = [];
  for (const [clone, folder] of Object.entries({ author: repository.root, reviewer: reviewers.root })) {
    const since = await sinceReviewIn(folder, github);
    const shown = (sign: string): string[] => tagsIn(since?.diff.split('\n').filter((line) => line.startsWith(sign)).join('\n') ?? '');
    const [plus, minus] = [shown('+'), shown('-')];
    const moved = plus.filter((tag) => history.inConflict.has(tag) && minus.includes(tag));
    const isRestored = (tag: string): boolean => history.inConflict.has(tag) && !(base.has(tag) && isDue(tag));
    cases.push({
      name: `seed ${seed}, the ${clone}'s clone`, steps: history.steps, isUnknown: !since || since.files.some(({ unread }) => unread), isEmpty: since?.files.length === 0,
      due: added.length + removed.length, moved: moved.length,
      missed: [...added.filter((tag) => !plus.includes(tag)), ...removed.filter((tag) => !minus.includes(tag))],
      wrong: [
        ...plus.filter((tag) => !added.includes(tag) && !isRestored(tag) && !moved.includes(tag)),
        ...minus.filter((tag) => !removed.includes(tag) && !history.inConflict.has(tag)),
      ],
    });
  }
  github.stop();
  return cases;
}

const cases: Case[] = [];
for (let seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) cases.push(...await casesOf(seed));

function reportFaults(name: string, faultsOf: (one: Case) => string[]): void {
  report(name, cases.flatMap(faultsOf).length, '', 0);
  for (const one of cases.filter((faulty) => faultsOf(faulty).length > 0)) console.log(`    ${one.name}: ${faultsOf(one).join(' ')} (${[...one.steps].join(', ')})`);
}

heading(`\`sinceReview\` in ${HISTORIES} generated histories, each read in two clones`);
for (const step of ['edit', 'merge', 'rebase', 'squash', 'conflict']) report(`reads of a history with a step "${step}"`, cases.filter(({ steps }) => steps.has(step)).length, '');
report('lines that the author has added or removed', cases.reduce((sum, { due }) => sum + due, 0), '');
const isPure = ({ steps }: Case): boolean => !steps.has('edit') && !steps.has('conflict');
reportFaults('  of those, missed', ({ missed }) => missed);
reportFaults("other lines that are shown as the author's", ({ wrong }) => wrong);
report('lines of a conflict that are shown as moved by its resolution', cases.reduce((sum, { moved }) => sum + moved, 0), '');
reportFaults(`any change, in ${cases.filter(isPure).length} reads with no edit and no conflict`, (one) => isPure(one) && !one.isEmpty ? ['not empty'] : []);
reportFaults('comparisons that could not be made', ({ isUnknown }) => isUnknown ? ['unknown'] : []);
