// The GitHub stand-in's GraphQL. Queries run against GitHub's published schema, so a field that GitHub lacks fails here too.
import { readFileSync } from 'node:fs';
import {
  buildClientSchema, type DocumentNode, execute, type FieldNode, getNullableType, graphql, type GraphQLFieldResolver, type IntrospectionQuery, parse,
  isEnumType, isLeafType, isListType, isNamedType, isNonNullType, Kind,
} from 'graphql';
import { COPILOT_REVIEWER, type GitHubData, hasDraft, type Pull, type Thread, VIEWER } from './github-data';
import type { HttpReply, HttpRequest } from './github-http';
import { actor, type Fields, notFound } from './github-nodes';
import { search } from './github-search';

// Importing the package would build and validate a second copy of the schema, in every test file.
const introspection = JSON.parse(readFileSync('node_modules/@octokit/graphql-schema/schema.json', 'utf8')) as IntrospectionQuery & { data?: IntrospectionQuery };
const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });

/** Checking a query takes longer than answering it, and the same few come again and again. */
const validDocuments = new Map<string, DocumentNode>();

export async function answerGraphQL(github: GitHubData, { query, variables }: HttpRequest): Promise<HttpReply> {
  const rootValue = { ...queries(github), ...mutations(github) };
  const call = { schema, variableValues: variables, rootValue, fieldResolver };
  const document = validDocuments.get(query);
  const { data, errors } = await (document ? execute({ ...call, document }) : graphql({ ...call, source: query }));
  if (data && !document) validDocuments.set(query, parse(query));
  return { body: { data, errors: errors?.map((e) => ({ type: (e.originalError as { type?: string } | undefined)?.type, path: e.path, message: e.message })) } };
}

function queries(github: GitHubData): Fields {
  return {
    viewer: actor(VIEWER),
    search: ({ query }: { query: string }) => search(github, query),
    rateLimit: { cost: 1, remaining: 4999 },
    node: ({ id }: { id: string }) => github.nodes.find(id),
    nodes: ({ ids }: { ids: string[] }) => ids.map((id) => github.nodes.find(id)),
    repository: ({ owner, name }: { owner: string; name: string }) => {
      const neighbour = github.neighbours.find((other) => other.owner === owner && other.name === name);
      if (neighbour) return neighbour.repository(owner);
      const owners = [github.owner, ...github.pulls.map((pull) => pull.headOwner)];
      const known = owners.find((login) => [github.name, ...github.formerNames].some((its) => `${login}/${its}`.toLowerCase() === `${owner}/${name}`.toLowerCase()));
      return known ? github.repository(known) : notFound(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
    },
  };
}

function mutations(github: GitHubData): Fields {
  const pull = (id: string): Pull => github.nodes.find(id) as Pull;
  const thread = (id: string): Thread => github.nodes.find(id) as Thread;
  return {
    resolveReviewThread: ({ input }: { input: { threadId: string } }) => ({ thread: Object.assign(thread(input.threadId), { isResolved: true, resolvedBy: actor(VIEWER) }) }),
    unresolveReviewThread: ({ input }: { input: { threadId: string } }) => ({ thread: Object.assign(thread(input.threadId), { isResolved: false, resolvedBy: null }) }),
    addComment: ({ input }: { input: { subjectId: string; body: string } }) =>
      ({ commentEdge: { node: github.addComment(pull(input.subjectId), { author: VIEWER, body: input.body }) } }),
    // A reply joins the viewer's draft review unseen, and still succeeds.
    addPullRequestReviewThreadReply: ({ input }: { input: { pullRequestReviewThreadId: string; body: string } }) => {
      const to = thread(input.pullRequestReviewThreadId);
      return { comment: github.addToThread(to, { author: VIEWER, body: input.body, state: hasDraft(to.pull) ? 'PENDING' : 'SUBMITTED' }) };
    },
    requestCopilotCodeReview: ({ input }: { input: { pullRequestId: string } }) => {
      const reviewRequest = github.requestReview(pull(input.pullRequestId), COPILOT_REVIEWER);
      return { success: Boolean(reviewRequest), reviewRequest, failureReason: reviewRequest ? null : 'REQUEST_CONFLICT' };
    },
    // Without `union`, the list replaces everyone who was asked before.
    requestReviewsByLogin: ({ input }: { input: { pullRequestId: string; union?: boolean; userLogins?: string[]; botLogins?: string[] } }) => {
      const pullRequest = pull(input.pullRequestId);
      if (!input.union) pullRequest.reviewRequests = [];
      for (const login of input.userLogins ?? []) github.requestReview(pullRequest, login);
      for (const login of input.botLogins ?? []) github.requestReview(pullRequest, login.replace(/(\[bot\])?$/, '[bot]'));
      return { pullRequest };
    },
  };
}

interface ListArguments { first?: number; last?: number; after?: string; before?: string; states?: string[]; itemTypes?: string[] }

/** Arrays become paged connections, and a required field that a scenario omits gets its zero value. */
const fieldResolver: GraphQLFieldResolver<Fields, unknown, ListArguments> = (source, args, _context, info) => {
  const own = source[info.fieldName];
  const value: unknown = typeof own === 'function' ? (own as (args: unknown) => unknown)(args) : own;
  const type = getNullableType(info.returnType);
  const typeName = isNamedType(type) ? type.name : '';
  if (typeName.endsWith('Connection')) return connection((value ?? []) as Fields[], args, info.fieldNodes[0]);
  if (value !== undefined || !isNonNullType(info.returnType)) return value ?? null;
  if (isListType(type)) return [];
  if (!isLeafType(type)) return {};
  return isEnumType(type) ? type.getValues()[0]?.value as unknown : { Int: 0, Float: 0, Boolean: false }[typeName] ?? '';
};

/** A cursor is an item's position, counted from 1. */
function connection(all: Fields[], { first, last, after, before, states, itemTypes }: ListArguments, field?: FieldNode): Fields {
  const onlyCounts = field?.selectionSet?.selections.every((selection) => selection.kind === Kind.FIELD && !['nodes', 'edges'].includes(selection.name.value));
  if ((first ?? last ?? (onlyCounts ? 0 : Infinity)) > 100) throw new Error(`The \`${field?.name.value}\` connection needs a first or last of at most 100.`);

  const itemType = (item: Fields): string => String(item.__typename).replace(/\B[A-Z]/g, '_$&').toUpperCase();
  const items = all.filter((item) => (states?.includes(String(item.state)) ?? true) && (itemTypes?.includes(itemType(item)) ?? true));
  let start = Number(after ?? 0);
  let end = before ? Number(before) - 1 : items.length;
  if (typeof first === 'number') end = Math.min(end, start + first);
  else if (typeof last === 'number') start = Math.max(start, end - last);
  const edges = items.slice(start, end).map((node, i) => ({ node, cursor: String(start + i + 1) }));
  return {
    edges, nodes: edges.map(({ node }) => node), totalCount: items.length, issueCount: items.length,
    pageInfo: { hasNextPage: end < items.length, hasPreviousPage: start > 0, startCursor: edges[0]?.cursor, endCursor: edges.at(-1)?.cursor },
  };
}
