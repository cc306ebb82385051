// The few REST routes of the GitHub stand-in.
import { type GitHubData, hasDraft, VIEWER } from './github-data';
import type { HttpReply, HttpRequest } from './github-http';

export function answerRest(github: GitHubData, request: HttpRequest): HttpReply {
  const [, name = '', route = ''] = /\/repos\/[^/]+\/([^/]+)(.*)/.exec(request.url) ?? [];
  if (github.formerNames.includes(name)) {
    const location = `https://api.github.com/repositories/1${route}`;
    return { status: request.method === 'GET' ? 301 : 307, headers: { location }, body: { message: 'Moved Permanently', url: location } };
  }
  const reply = request.method === 'POST' ? replyToThread(github, request) ?? requestReviewers(github, request) : jobLog(github, request) ?? comparison(github, request);
  return reply ?? { status: 404, body: { message: 'Not Found' } };
}

function replyToThread(github: GitHubData, { url, body }: HttpRequest): HttpReply | undefined {
  const [, number, id] = /\/pulls\/(\d+)\/comments\/(\d+)\/replies$/.exec(url) ?? [];
  const thread = github.pulls.find((pull) => String(pull.number) === number)?.reviewThreads.find(({ comments }) => comments[0]?.fullDatabaseId === id);
  if (!thread) return undefined;
  if (hasDraft(thread.pull)) {
    return { status: 422, body: { message: 'Validation Failed', errors: [{ code: 'custom', message: 'user_id can only have one pending review per pull request' }] } };
  }
  const comment = github.addToThread(thread, { author: VIEWER, body: String(body.body) });
  return { status: 201, body: { id: comment.databaseId, node_id: comment.id, html_url: comment.url, body: comment.body } };
}

function requestReviewers(github: GitHubData, { url, body }: HttpRequest): HttpReply | undefined {
  const number = /\/pulls\/(\d+)\/requested_reviewers$/.exec(url)?.[1];
  const pull = github.pulls.find((candidate) => String(candidate.number) === number);
  if (!pull) return undefined;
  for (const login of (body.reviewers ?? []) as string[]) github.requestReview(pull, login);
  return { status: 201, body: { number: pull.number, requested_reviewers: pull.reviewRequests.map(({ requestedReviewer }) => ({ login: requestedReviewer?.login })) } };
}

function comparison(github: GitHubData, { url }: HttpRequest): HttpReply | undefined {
  const [, base, head] = /\/compare\/(\w+)\.\.\.(\w+)/.exec(url) ?? [];
  const body = base && head && github.commits.compare(base, head);
  return body ? { body } : undefined;
}

/** A job's log is a redirect to storage. gh sends that request through the same socket. */
function jobLog(github: GitHubData, { url }: HttpRequest): HttpReply | undefined {
  const [, route, id = ''] = /\/(actions\/jobs|log-storage)\/(\d+)\/logs$/.exec(url) ?? [];
  const log = github.checks.log(id);
  if (log === undefined) return undefined;
  if (route === 'log-storage') return { headers: { 'content-type': 'text/plain' }, body: log };
  return { status: 302, headers: { location: `https://logs.invalid/log-storage/${id}/logs` }, body: '' };
}
