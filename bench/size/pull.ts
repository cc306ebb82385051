// A pull request that bots reviewed after each of 11 pushes. Nothing on it is resolved, and no thread is answered.
import type { PostSpec } from '../../extension/test/support/github-data';
import { numbered } from '../../extension/test/support/repository';
import { threadOn, type World } from '../../extension/test/support/scenarios';
import * as texts from './texts';

const PUSHES = 11;
const pathOf = (index: number): string => `src/part${index % 12}.js`;
export const files = Object.fromEntries(Array.from({ length: 12 }, (_, i) => [pathOf(i), numbered(200, `part${i}Value`)]));

/** The texts that a read must hold. */
export interface Expected {
  /** The links of the threads. */
  threads: string[];
  /** What reviewers wrote and nobody answered. */
  waiting: string[];
  /** Everything that people wrote, but for the older copies of a request and for `onReports`. */
  byPeople: string[];
  /** Replies to a body that is left out, which go with it, so that only `raw` must hold them. */
  onReports: string[];
}

/** Adds 53 located findings, 33 deployments, 68 comments by the author and 24 other posts, which makes 178. */
export function fill({ repository, github, pull }: World): Expected {
  const expected: Expected = { threads: [], waiting: [], byPeople: [], onReports: [] };
  const bot = (login: string, body: string): PostSpec => ({ author: `${login}[bot]`, authorAssociation: 'NONE', body });
  const say = (author: string, body: string, list = expected.byPeople): void => {
    github.addComment(pull, { author, body });
    list.push(body);
  };

  for (let push = 0; push < PUSHES; push++) {
    const isLast = push === PUSHES - 1;
    const commit = repository.commit({ 'CHANGES.md': `Round ${push}\n` });
    github.push(pull, commit);
    const request = texts.requestToBots(commit);
    for (let i = 0; i < 2; i++) github.addComment(pull, { author: 'viewer', body: request });
    if (isLast) expected.byPeople.push(request);
    for (let i = 0; i < 3; i++) github.addComment(pull, bot('github-actions', texts.deployment(3 * push + i, commit)));

    const review = github.addReview(pull, { ...bot('coderabbitai', texts.codeRabbitReview(pathOf(push), 190)), commit });
    for (let i = 0; i < (push < 9 ? 4 : 3); i++) {
      const first = i === 2 ? bot('chatgpt-codex-connector', texts.codexFinding()) : bot('coderabbitai', texts.codeRabbitFinding());
      const thread = github.addThread(pull, threadOn(repository, pathOf(push + i), 10 + 15 * push + i, first));
      expected.threads.push(String(thread.comments[0]?.url));
    }
    const long = github.addComment(pull, bot('claude', texts.longReview(push)));
    const task = github.addComment(pull, bot('chatgpt-codex-connector', texts.taskSummary(commit)));
    if (push % 6 === 2) {
      expected.waiting.push(texts.prose(300));
      say('maya', expected.waiting.at(-1) ?? '');
    }

    // The newest round is yet to be answered.
    const replyTo = (link: unknown): string => `Re ${String(link)}: fixed in ${commit.slice(0, 7)}. ${texts.prose(250)}`;
    if (!isLast) {
      for (const link of [long.url, expected.threads.at(-1)]) say('viewer', replyTo(link));
      for (const link of [review.url, task.url]) say('viewer', replyTo(link), expected.onReports);
    }
    if (push % 2 === 0) say('viewer', `A note for reviewers: ${texts.prose(250)}`);
  }
  return expected;
}
