// The GitHub stand-in's search for pull requests. Unlike GitHub's, its index never lags, unless a pull request has `indexed`.
import { type GitHubData, type Post, type Pull, VIEWER } from './github-data';

const isByViewer = ({ author }: Post): boolean => author?.login === VIEWER;

const TERMS: Record<string, (pull: Pull) => boolean> = {
  'is:pr': () => true,
  'archived:false': () => true,
  'sort:created-desc': () => true,
  'is:open': ({ state }) => state === 'OPEN',
  'author:@me': ({ viewerDidAuthor }) => viewerDidAuthor === true,
  'reviewed-by:@me': ({ reviews }) => reviews.some((review) => isByViewer(review) && review.state !== 'PENDING'),
  'review-requested:@me': ({ reviewRequests }) => reviewRequests.some(({ requestedReviewer }) => requestedReviewer?.login === VIEWER),
};

/** A pull request's `indexed` lists the terms that it matches although it no longer should. */
export function search(github: GitHubData, query: string): Pull[] {
  return [github, ...github.neighbours].flatMap(({ owner, name, pulls }) => pulls.filter((pull) => query.split(' ').every((term) => {
    if (term.startsWith('repo:')) return term.toLowerCase() === `repo:${owner}/${name}`.toLowerCase();
    const matches = TERMS[term];
    if (!matches) throw new Error(`The stand-in cannot search for ${term}.`);
    return matches(pull) || (pull.indexed as string[] | undefined)?.includes(term) === true;
  }))).reverse();
}
