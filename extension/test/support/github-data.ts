// The pull requests behind the GitHub stand-in, as objects with the schema's own field names.
import { Checks, type CheckSpec } from './github-checks';
import { type ChangedFile, Commits } from './github-commits';
import { type Actor, actor, type Fields, type Node, Nodes, notFound } from './github-nodes';

export { type Fields, type Node, notFound };

/** `author` is a login, "name[bot]" for an app, or null. Commits are given by their ids. */
export type PostSpec = Fields & { author?: string | null; body: string; commit?: string; originalCommit?: string };
export type ThreadSpec = Fields & { comments: PostSpec[] };
export type PullSpec = Fields & {
  number: number; headRefName: string; headOwner?: string; author?: string; headRefOid?: string; baseRefOid?: string; baseRefName?: string;
  reviewThreads?: ThreadSpec[]; reviews?: PostSpec[]; comments?: PostSpec[];
  /** The logins whose review is awaited. */
  reviewRequests?: string[];
};

export type Post = Node & { author: Actor | null };
export type Thread = Node & { comments: Post[]; pull: Pull };
export type ReviewRequest = Node & { requestedReviewer: Actor | null };
export type Pull = Node & {
  number: number; url: string; headOwner: string; headRefName: string; baseRefName: string; headRefOid?: string; baseRefOid?: string; baseTip?: string;
  reviewThreads: Thread[]; reviews: Post[]; comments: Post[]; reviewRequests: ReviewRequest[]; events: Node[];
};

/** The account that gh is logged in to. */
export const VIEWER = 'viewer';
export const COPILOT_REVIEWER = 'copilot-pull-request-reviewer[bot]';

const URL_FRAGMENTS = { IssueComment: 'issuecomment-', PullRequestReview: 'pullrequestreview-', PullRequestReviewComment: 'discussion_r' };
type PostType = keyof typeof URL_FRAGMENTS;

export function hasDraft(pull: Pull): boolean {
  return pull.reviews.some((review) => review.state === 'PENDING' && review.viewerDidAuthor);
}

export class GitHubData {
  readonly pulls: Pull[] = [];
  readonly nodes = new Nodes();
  readonly commits: Commits = new Commits((oid) => ({
    ...this.checks.fieldsOf(oid), associatedPullRequests: () => this.pulls.filter((pull) => pull.headRefOid === oid),
  }));
  readonly checks: Checks;
  readonly formerNames: string[] = [];
  /** Other repositories on the same host. They can be searched and read, and not written to. */
  readonly neighbours: GitHubData[] = [];

  constructor(readonly owner: string, public name: string) {
    this.checks = new Checks(this.nodes, `https://github.com/${owner}/${name}`, (oid) => this.commits.commit(oid));
  }

  /** The clock, in milliseconds. It starts on 2026-01-01, and goes on a second with each thing that is added. */
  get now(): number {
    return this.nodes.now;
  }

  set now(time: number) {
    this.nodes.now = time;
  }

  /** GraphQL goes on answering under the old name, and REST redirects it. */
  rename(name: string): void {
    this.formerNames.push(this.name);
    this.name = name;
    for (const pull of this.pulls) pull.repository = pull.baseRepository = this.repository(this.owner);
  }

  /** Unless `author` says otherwise, a fork's pull request is by its owner, and any other by the viewer. */
  addPull({ reviewThreads = [], reviews = [], comments = [], reviewRequests = [], headOwner = this.owner, ...spec }: PullSpec): Pull {
    const { author = headOwner === this.owner ? VIEWER : headOwner, ...fields } = spec;
    const pull: Pull = this.nodes.make('PullRequest', {
      state: 'OPEN', baseRefName: 'main', mergeable: 'MERGEABLE', url: `https://github.com/${this.owner}/${this.name}/pull/${fields.number}`,
      author: actor(author), viewerDidAuthor: author === VIEWER, repository: this.repository(this.owner), baseRepository: this.repository(this.owner),
      headOwner, headRepositoryOwner: actor(headOwner), headRepository: this.repository(headOwner), isCrossRepository: headOwner !== this.owner,
      ...this.derivedFields(() => pull), ...fields,
      comments: comments.map((comment) => this.post('IssueComment', comment)),
      reviews: reviews.map((review) => this.post('PullRequestReview', review)),
      reviewThreads: [], reviewRequests: [], events: [],
    });
    for (const post of [...pull.comments, ...pull.reviews]) placeIn(pull, post);
    for (const thread of reviewThreads) this.addThread(pull, thread);
    for (const login of reviewRequests) this.requestReview(pull, login);
    this.pulls.push(pull);
    return pull;
  }

  addThread(pull: Pull, { comments, ...fields }: ThreadSpec): Thread {
    const thread: Thread = this.nodes.make('PullRequestReviewThread', {
      diffSide: 'RIGHT', subjectType: 'LINE', isResolved: false, viewerCanReply: true, viewerCanResolve: true, viewerCanUnresolve: true,
      pullRequest: pull, repository: pull.repository, ...fields, pull, comments: [],
    });
    for (const comment of comments) this.addToThread(thread, comment);
    pull.reviewThreads.push(thread);
    return thread;
  }

  /** A reply has the place, hunk and commits of the thread's first comment. */
  addToThread(thread: Thread, comment: PostSpec): Post {
    const { path, line, startLine, originalLine, originalStartLine, subjectType, isOutdated: outdated, comments: [first] } = thread;
    const oidOf = (commit: unknown): string | undefined => (commit as { oid: string } | undefined)?.oid;
    const made = this.post('PullRequestReviewComment', {
      path, line, startLine, originalLine, originalStartLine, subjectType, outdated, state: 'SUBMITTED',
      replyTo: first, diffHunk: first?.diffHunk, commit: oidOf(first?.commit), originalCommit: oidOf(first?.originalCommit), ...comment,
    });
    thread.comments.push(made);
    return placeIn(thread.pull, made);
  }

  addComment(pull: Pull, comment: PostSpec): Post {
    const made = this.post('IssueComment', comment);
    pull.comments.push(made);
    return placeIn(pull, made);
  }

  /** A submitted review answers the request for it. */
  addReview(pull: Pull, review: PostSpec): Post {
    const made = this.post('PullRequestReview', review);
    pull.reviews.push(made);
    if (made.state !== 'PENDING') pull.reviewRequests = pull.reviewRequests.filter(({ requestedReviewer }) => requestedReviewer?.id !== made.author?.id);
    return placeIn(pull, made);
  }

  /** Returns undefined if that review is awaited already. */
  requestReview(pull: Pull, login: string): ReviewRequest | undefined {
    const requestedReviewer = actor(login);
    if (pull.reviewRequests.some((request) => request.requestedReviewer?.id === requestedReviewer?.id)) return undefined;
    pull.events.push(this.nodes.make('ReviewRequestedEvent', { requestedReviewer, actor: actor(VIEWER) }));
    pull.reviewRequests.push(this.nodes.make('ReviewRequest', { requestedReviewer, pullRequest: pull }));
    return pull.reviewRequests.at(-1);
  }

  /** Moves the head, and dates the commits that are new to the pull request now. */
  push(pull: Pull, oid: string): void {
    const before = this.commitsOf(pull);
    pull.headRefOid = oid;
    for (const commit of this.commitsOf(pull)) if (!before.includes(commit)) this.commits.dates.set(commit, this.nodes.tick());
  }

  /** Replaces a commit's checks. One with `context` is a commit status, and any other a check run. */
  setChecks(oid: string, checks: CheckSpec[]): Node[] {
    return this.checks.set(oid, checks);
  }

  /** A post that is in no pull request yet, and so has no `url`. */
  post(type: PostType, { author = 'maya', authorAssociation = 'MEMBER', commit, originalCommit, ...fields }: PostSpec): Post {
    const canPush = ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(String(authorAssociation)) && !author?.endsWith('[bot]');
    const made: Post = this.nodes.make(type, {
      authorAssociation, viewerDidAuthor: author === VIEWER,
      publishedAt: () => made.state === 'PENDING' ? null : made.createdAt, submittedAt: () => made.state === 'PENDING' ? null : made.createdAt,
      ...type === 'PullRequestReview' && { state: 'COMMENTED', authorCanPushToRepository: canPush, isCopilotCodeReview: author === COPILOT_REVIEWER },
      ...fields, author: actor(author), commit: commit && this.commits.commit(commit), originalCommit: originalCommit && this.commits.commit(originalCommit),
    });
    return made;
  }

  /** Any other owner's is a fork. */
  repository(owner: string): Fields {
    const isFork = owner !== this.owner;
    const own = (): Pull[] => isFork ? [] : this.pulls;
    return {
      __typename: 'Repository', id: `R_${owner}`, name: this.name, nameWithOwner: `${owner}/${this.name}`, url: `https://github.com/${owner}/${this.name}`,
      owner: actor(owner), viewerPermission: 'WRITE', defaultBranchRef: { name: 'main' }, isFork, parent: () => isFork ? this.repository(this.owner) : null,
      pullRequest: ({ number }: { number: number }) =>
        own().find((pull) => pull.number === number) ?? notFound(`Could not resolve to a PullRequest with the number of ${number}.`),
      pullRequests: ({ headRefName, baseRefName }: Fields) =>
        own().filter((pull) => (!headRefName || pull.headRefName === headRefName) && (!baseRefName || pull.baseRefName === baseRefName)),
      ref: ({ qualifiedName }: { qualifiedName: string }) => this.ref(owner, qualifiedName.replace('refs/heads/', '')),
      object: ({ oid, expression = '' }: { oid?: string; expression?: string }) => oid ? this.commits.commit(oid) : this.commits.object(expression),
    };
  }

  private ref(owner: string, name: string): Fields {
    return { name, associatedPullRequests: this.pulls.filter((pull) => pull.headRefName === name && pull.headOwner === owner) };
  }

  /** Its tip is the pull request's `baseTip`, or else its `baseRefOid`, and its rules are `rules` and `refUpdateRule` there. */
  private baseOf(pull: Pull): Fields {
    const tip = pull.baseTip ?? pull.baseRefOid;
    return { ...this.ref(this.owner, pull.baseRefName), target: tip && this.commits.commit(tip), rules: pull.rules, refUpdateRule: pull.refUpdateRule };
  }

  private commitsOf({ baseRefOid, baseRefName, headRefOid }: Pull): string[] {
    return headRefOid ? this.commits.between(baseRefOid ?? baseRefName, headRefOid) : [];
  }

  /** The fields that follow from the rest of a pull request, worked out at each query. */
  private derivedFields(pull: () => Pull): Fields {
    const commits = (): (Fields & { createdAt: string })[] => this.commitsOf(pull()).map((oid) => this.commits.commit(oid))
      .map((commit) => ({ __typename: 'PullRequestCommit', commit, createdAt: commit.committedDate() }));
    const files = (): ChangedFile[] => this.commits.changes(pull().baseRefOid ?? pull().baseRefName, pull().headRefOid);
    const latestOfEach = (...states: string[]): Post[] =>
      [...new Map(pull().reviews.filter(({ state }) => states.includes(String(state))).map((review) => [review.author?.id, review])).values()];
    return {
      commits, files,
      totalCommentsCount: () => pull().comments.length + pull().reviewThreads.flatMap(({ comments }) => comments).length,
      changedFiles: () => files().length,
      additions: () => files().reduce((sum, file) => sum + file.additions, 0),
      deletions: () => files().reduce((sum, file) => sum + file.deletions, 0),
      baseRef: () => this.baseOf(pull()),
      headRef: () => ({ name: pull().headRefName, target: this.commits.commit(pull().headRefOid ?? '') }),
      statusCheckRollup: () => this.checks.rollup(pull().headRefOid ?? ''),
      mergeStateStatus: () => mergeState(pull(), this.checks.unmet(pull().headRefOid ?? '')),
      timelineItems: () => [...commits(), ...pull().comments, ...pull().reviews, ...pull().events].sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt)),
      viewerLatestReview: () => pull().reviews.findLast((review) => review.viewerDidAuthor),
      latestReviews: () => latestOfEach('APPROVED', 'CHANGES_REQUESTED', 'COMMENTED', 'DISMISSED'),
      latestOpinionatedReviews: () => latestOfEach('APPROVED', 'CHANGES_REQUESTED'),
    };
  }
}

function placeIn(pull: Pull, post: Post): Post {
  return Object.assign(post, { pullRequest: pull, url: post.url ?? `${pull.url}#${URL_FRAGMENTS[post.__typename as PostType]}${post.databaseId}` });
}

function mergeState({ mergeable, isDraft, reviewDecision }: Pull, unmetChecks: Node[]): string {
  if (mergeable !== 'MERGEABLE') return mergeable === 'UNKNOWN' ? 'UNKNOWN' : 'DIRTY';
  if (isDraft || unmetChecks.some((check) => check.isRequired) || (reviewDecision ?? 'APPROVED') !== 'APPROVED') return 'BLOCKED';
  return unmetChecks.length > 0 ? 'UNSTABLE' : 'CLEAN';
}
