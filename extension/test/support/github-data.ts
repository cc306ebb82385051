// The pull requests behind the GitHub stand-in, as objects with the schema's own field names.

export type Fields = Record<string, unknown>;
/** `author` is a login, "name[bot]" for an app, or null. Commits are given by their ids. */
export type PostSpec = Fields & { author?: string | null; body: string; commit?: string; originalCommit?: string };
export type ThreadSpec = Fields & { comments: PostSpec[] };
export type PullSpec = Fields & {
  number: number; headRefName: string; headOwner?: string; author?: string;
  reviewThreads?: ThreadSpec[]; reviews?: PostSpec[]; comments?: PostSpec[];
};

export type Node = Fields & { id: string; fullDatabaseId: string };
export type Thread = Node & { comments: Node[]; pull: Pull };
export type Pull = Node & { number: number; headOwner: string; reviewThreads: Thread[]; reviews: Node[]; comments: Node[] };

/** The account that gh is logged in to. */
export const VIEWER = 'viewer';

export function notFound(message: string): never {
  throw Object.assign(new Error(message), { type: 'NOT_FOUND' });
}

function actor(login: string | null): Fields | null {
  return login === null ? null : { __typename: login.endsWith('[bot]') ? 'Bot' : 'User', login: login.replace('[bot]', '') };
}

export class GitHubData {
  readonly pulls: Pull[] = [];
  private readonly nodes = new Map<string, Node>();

  constructor(private readonly owner: string, private readonly name: string) {}

  addPull({ reviewThreads = [], reviews = [], comments = [], headOwner = this.owner, author = VIEWER, ...fields }: PullSpec): Pull {
    const pull: Pull = this.node('PullRequest', {
      state: 'OPEN', baseRefName: 'main', ...fields, headOwner, headRepositoryOwner: actor(headOwner),
      author: actor(author), viewerDidAuthor: false, repository: this.repository(this.owner),
      comments: comments.map((comment) => this.post('IssueComment', comment)),
      reviews: reviews.map((review) => this.post('PullRequestReview', { state: 'COMMENTED', ...review })),
      reviewThreads: [],
    });
    for (const thread of reviewThreads) this.addThread(pull, thread);
    this.pulls.push(pull);
    return pull;
  }

  addThread(pull: Pull, { comments, ...fields }: ThreadSpec): Thread {
    const thread: Thread = this.node('PullRequestReviewThread', {
      diffSide: 'RIGHT', subjectType: 'LINE', isResolved: false, viewerCanReply: true, viewerCanResolve: true, ...fields, pull, comments: [],
    });
    for (const comment of comments) this.addToThread(thread, comment);
    pull.reviewThreads.push(thread);
    return thread;
  }

  addToThread(thread: Thread, comment: PostSpec): Node {
    const made = this.post('PullRequestReviewComment', { state: 'SUBMITTED', ...comment });
    thread.comments.push(made);
    return made;
  }

  post(type: string, { author = 'maya', commit, originalCommit, ...fields }: PostSpec): Node {
    return this.node(type, {
      authorAssociation: 'MEMBER', viewerDidAuthor: author === VIEWER, ...fields,
      author: actor(author), commit: commit && { oid: commit }, originalCommit: originalCommit && { oid: originalCommit },
    });
  }

  /** The root of queries and mutations. */
  root(): Fields {
    const find = (id: string): Node => this.nodes.get(id) ?? notFound(`Could not resolve to a node with the global id of '${id}'`);
    return {
      node: ({ id }: { id: string }) => find(id),
      repository: ({ owner, name }: { owner: string; name: string }) =>
        name === this.name && [this.owner, ...this.pulls.map((pull) => pull.headOwner)].includes(owner)
          ? this.repository(owner)
          : notFound(`Could not resolve to a Repository with the name '${owner}/${name}'.`),
      resolveReviewThread: ({ input }: { input: { threadId: string } }) => ({ thread: Object.assign(find(input.threadId), { isResolved: true }) }),
      addComment: ({ input }: { input: { subjectId: string; body: string } }) => {
        const node = this.post('IssueComment', { author: VIEWER, body: input.body });
        (find(input.subjectId) as Pull).comments.push(node);
        return { commentEdge: { node } };
      },
    };
  }

  /** Any other owner's is a fork. */
  private repository(owner: string): Fields {
    const own = (): Pull[] => owner === this.owner ? this.pulls : [];
    return {
      name: this.name, nameWithOwner: `${owner}/${this.name}`, url: `https://github.com/${owner}/${this.name}`,
      owner: actor(owner), defaultBranchRef: { name: 'main' }, parent: () => owner === this.owner ? null : this.repository(this.owner),
      pullRequest: ({ number }: { number: number }) =>
        own().find((pull) => pull.number === number) ?? notFound(`Could not resolve to a PullRequest with the number of ${number}.`),
      pullRequests: ({ headRefName }: Fields) => own().filter((pull) => pull.headRefName === headRefName),
      ref: ({ qualifiedName }: Fields) => ({
        associatedPullRequests: this.pulls.filter((pull) => `refs/heads/${String(pull.headRefName)}` === qualifiedName && pull.headOwner === owner),
      }),
      object: ({ oid }: Fields) => ({ __typename: 'Commit', associatedPullRequests: this.pulls.filter((pull) => pull.headRefOid === oid) }),
    };
  }

  private node<T extends Fields>(__typename: string, fields: T): T & Node {
    const n = this.nodes.size + 1;
    const createdAt = new Date(Date.UTC(2026, 0, 1, 0, 0, n)).toISOString().replace('.000', '');
    const made = { __typename, id: `N_${n}`, databaseId: 2e9 + n, fullDatabaseId: String(2e9 + n), createdAt, ...fields };
    this.nodes.set(made.id, made);
    return made;
  }
}
