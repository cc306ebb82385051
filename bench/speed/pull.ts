// The pull request that the benchmarks of the editor and the command line read.
import { GitHub, type HttpReply } from '../../extension/test/support/github';
import { Repository } from '../../extension/test/support/repository';
import { threadOn } from '../../extension/test/support/scenarios';
import { commentBody, edited, sourceLines } from './inputs';

export const THREADS = 50;
export const BARE_QUERY = 'query{repository(owner:"acme",name:"widgets"){pullRequest(number:7){reviewThreads(first:100){nodes{path line comments(first:100){nodes{body}}}}}}}';

const filesOf = (texts: string[][]): Record<string, string> => Object.fromEntries(texts.map((lines, i) => [`f${i}.js`, `${lines.join('\n')}\n`]));

export function threadsOn(repository: Repository, count: number): ReturnType<typeof threadOn>[] {
  return Array.from({ length: count }, (_, i) => threadOn(repository, `f${i % 10}.js`, 6 + Math.floor(i * 250 / count), commentBody(i)));
}

/** Threads on ten files that have been edited since, at 150 ms a request. */
export async function editedPull(threads = THREADS): Promise<{ repository: Repository; github: GitHub }> {
  const sources = Array.from({ length: 10 }, (_, i) => sourceLines(300, i + 1));
  const repository = Repository.create(filesOf(sources.map((lines) => lines.filter((_, i) => i % 30 >= 10))));
  const [baseRefOid, headRefOid] = [repository.head, repository.commit(filesOf(sources))];
  const github = await GitHub.start([], repository.root);
  github.addPull({ number: 7, headRefName: 'topic', baseRefOid, headRefOid, reviewThreads: threadsOn(repository, threads) });
  repository.write(filesOf(sources.map((lines) => edited(lines, 6))));
  github.latencyMs = 150;

  // Each answer is worked out once, so that every request takes the same time whatever it asks for.
  const answers = new Map<string, HttpReply>();
  github.intercept = async ({ url, body }, answer) => {
    const key = JSON.stringify([url, body]);
    const reply = answers.get(key) ?? await answer();
    answers.set(key, reply);
    return reply;
  };
  return { repository, github };
}
