// A clone on `main`, and many open pull requests of the kinds that a busy engineer has.
import type { TestContext } from 'node:test';
import { type FieldNode, Kind, parse, type SelectionSetNode } from 'graphql';
import type { InboxRow } from '../../core/results';
import { GitHub, type HttpRequest } from './github';
import { type Pull, type PullSpec, VIEWER } from './github-data';
import { Headless } from './headless';
import { numbered, Repository, temporaryFolder } from './repository';
import { threadOn } from './scenarios';

export class ManyPulls {
  readonly base: string;
  readonly host: Headless;
  readonly home = temporaryFolder();

  private constructor(t: Pick<TestContext, 'after'>, readonly repository: Repository, readonly github: GitHub) {
    this.base = repository.head;
    this.host = this.clientIn(t, repository.root);
  }

  static async open(t: Pick<TestContext, 'after'>): Promise<ManyPulls> {
    const repository = Repository.create({ 'a.js': numbered(30) });
    repository.git('checkout', '-q', 'main');
    const github = await GitHub.start([], repository.root);
    t.after(github.stop);
    return new ManyPulls(t, repository, github);
  }

  /** It stands for another process, with a fake clock that begins a day after everything was written. */
  clientIn(t: Pick<TestContext, 'after'>, folder: string): Headless {
    const host = new Headless(t, [folder], { env: { ...this.github.env, HOME: this.home, USERPROFILE: this.home } });
    return Object.assign(host, { now: Date.UTC(2026, 0, 2) });
  }

  /** A commit with the same files, which starts only one process. */
  commitOn(parent: string, message: string): string {
    return this.repository.git('commit-tree', '-p', parent, '-m', message, `${parent}^{tree}`);
  }

  /** Unless `spec` says otherwise, it is the user's, and ready. */
  add(number: number, spec: Partial<PullSpec> = {}): Pull {
    const headRefOid = spec.headRefOid ?? this.commitOn(this.base, `Change ${number}`);
    this.github.setChecks(headRefOid, [{ name: 'test', conclusion: 'SUCCESS' }]);
    return this.github.addPull({ number, title: `Change ${number}`, headRefName: `change-${number}`, baseRefOid: this.base, ...spec, headRefOid });
  }

  thread(line: number, ...posts: [author: string, body: string][]): ReturnType<typeof threadOn> {
    const [first = { body: '' }, ...replies] = posts.map(([author, body]) => ({ author, body }));
    return threadOn(this.repository, 'a.js', line, first, { replies });
  }

  /** Six kinds in turn: two that need work, one that is ready, two that wait for a reviewer, and one to review. */
  addUsual(count: number): Pull[] {
    const points = (): PullSpec['reviewThreads'] => [3, 9, 15, 21].map((line) => this.thread(line, ['maya', `Line ${line} can overflow.`]));
    const awaited = { reviewDecision: 'REVIEW_REQUIRED', reviewRequests: ['maya'] };
    const kinds: (() => Partial<PullSpec>)[] = [
      () => ({ reviewThreads: points() }),
      () => ({ mergeable: 'CONFLICTING' }),
      () => ({ reviewDecision: 'APPROVED', reviewThreads: points()?.map((thread) => ({ ...thread, isResolved: true })) }),
      () => awaited,
      () => ({ ...awaited, reviewThreads: [this.thread(3, ['maya', 'Why is this here?'], [VIEWER, 'For the cache. Shall I move it?'])] }),
      () => ({ author: 'sam', reviewDecision: 'REVIEW_REQUIRED', reviewRequests: [VIEWER] }),
    ];
    return Array.from({ length: count }, (_, i) => this.add(i + 1, kinds[i % kinds.length]?.()));
  }

  /** Also gives the requests that the call has made. */
  async inbox(input: object = {}, host = this.host): Promise<{ rows: InboxRow[]; note: string; failed: boolean; requests: HttpRequest[] }> {
    const before = this.github.requests.length;
    const { value, note, failed } = await host.run('inbox', input, { options: { unbounded: true } });
    return { rows: value as InboxRow[], note, failed, requests: this.github.requests.slice(before) };
  }
}

/** GitHub's formula: each list costs a hundredth of a point for each item that the lists around it could hold. */
export function pointsOf({ query, variables }: HttpRequest): number {
  const lengthOf = (field: FieldNode): number | undefined => {
    const limit = field.arguments?.find(({ name }) => ['first', 'last'].includes(name.value))?.value;
    if (limit) return Number(limit.kind === Kind.VARIABLE ? variables[limit.name.value] : (limit as { value: string }).value);
    return field.selectionSet?.selections.some((one) => one.kind === Kind.FIELD && one.name.value === 'totalCount') ? 1 : undefined;
  };
  const lists = (set: SelectionSetNode | undefined, repeats: number): number => (set?.selections ?? []).reduce((sum, selection) => {
    if (selection.kind === Kind.FRAGMENT_SPREAD) throw new Error('A query has a fragment.');
    const length = selection.kind === Kind.FIELD ? lengthOf(selection) : undefined;
    return sum + (length === undefined ? 0 : repeats) + lists(selection.selectionSet, repeats * (length ?? 1));
  }, 0);
  return Math.max(Math.round(lists((parse(query).definitions[0] as { selectionSet: SelectionSetNode }).selectionSet, 1) / 100), 1);
}
