// The product's own host code, pointed at the real Copilot from inside the extension host.
import { ObjectGraph } from '../../../copilot/describe';
import { ReviewService } from '../../../copilot/service';
import { builtFiles, Core } from '../../../core/core';
import type { Description } from '../../../core/protocol';
import type { Recording } from '../../../core/replay';
import { findCopilot } from '../../../editor/copilot';
import { Programs } from '../../../system/programs';
import { environmentOf, systemHandlers } from '../../../system/system';
import { record } from '../recorder';

/** The nearest of Copilot's objects that passes a test. */
export function findInCopilot(isWanted: (object: object) => boolean): object {
  const graph = new ObjectGraph();
  const ids = new Set(Object.values(findCopilot()?.roots() ?? {}).flatMap((root) => graph.idOf(root) ?? []));
  for (const id of ids) {
    if (isWanted(graph.objectOf(id))) return graph.objectOf(id);
    for (const child of graph.describe([id], 'unused')[0]?.children ?? []) ids.add(child);
  }
  throw new Error('Copilot has no such object');
}

/** Reads the local comments, and returns all that a fixture needs to do it again. */
export async function readLocal(dist: string, folder: string): Promise<{ recording: Recording; graph: Description[] }> {
  const core = new Core(builtFiles(dist));
  const service = new ReviewService(findCopilot);
  const environment = await environmentOf([{ name: 'widgets', path: folder }], [], {});
  const call = { operation: 'read' as const, input: { source: 'local' }, environment };
  const recorder = record(call, {}, { ...systemHandlers(new Programs()), ...service.handlers() });
  await core.run(call, recorder.handlers);
  await core.dispose();
  return { recording: recorder.recording, graph: await recorder.wholeGraph() };
}
