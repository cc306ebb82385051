// Short ways to write the comments of a scenario, and to look at the result.
import type { TestContext } from 'node:test';
import type { ProgramOptions } from '../../system/programs';
import { GitHub } from './github';
import type { Fields, PostSpec, Pull, PullSpec, ThreadSpec } from './github-data';
import { Headless } from './headless';
import { type Files, numbered, Repository } from './repository';

/** A thread on lines of a file at HEAD, with the hunk that GitHub would keep. A string is a comment by a member. */
export function threadOn(repository: Repository, path: string, lines: number | [number, number], first: string | PostSpec, fields: Fields = {}): ThreadSpec {
  const [start, end] = typeof lines === 'number' ? [lines, lines] : lines;
  const from = Math.max(start - 3, 1);
  const shown = repository.read(path).split('\n').slice(from - 1, end);
  const diffHunk = [`@@ -${from},0 +${from},${shown.length} @@`, ...shown.map((line) => `+${line}`)].join('\n');
  const startLine = start === end ? null : start;
  const root = { diffHunk, originalCommit: repository.head, ...typeof first === 'string' ? { body: first } : first };
  return { path, line: end, originalLine: end, startLine, originalStartLine: startLine, ...fields, comments: [root, ...(fields.replies ?? []) as PostSpec[]] };
}

export interface World { repository: Repository; github: GitHub; pull: Pull; host: Headless }

/** A checkout of `topic`, and its pull request number 7. */
export async function withPull(
  t: TestContext,
  describePull: (repository: Repository) => Partial<PullSpec> = () => ({}),
  { files = { 'a.js': numbered(30) }, ...programs }: ProgramOptions & { files?: Files } = {},
): Promise<World> {
  const repository = Repository.create(files);
  const github = await GitHub.start([], repository.root);
  t.after(github.stop);
  const pull = github.addPull({ number: 7, headRefName: 'topic', ...describePull(repository) });
  return { repository, github, pull, host: new Headless(t, [repository.root], { ...programs, env: { ...github.env, ...programs.env } }) };
}

/** The same, with one commit of its own, which is the pull request's head. */
export function withPushedPull(t: TestContext, describePull: (repository: Repository) => Partial<PullSpec> = () => ({})): Promise<World> {
  return withPull(t, (repository) => ({ baseRefOid: repository.head, headRefOid: repository.commit({ 'new.js': 'added();\n' }), ...describePull(repository) }));
}
