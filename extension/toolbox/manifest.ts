// The part of package.json that comes from the table of tools.
import { schemaOf } from './tool';
import { ALL_TOOLS, referenceNameOf } from './tools';

export interface Manifest { activationEvents: string[]; contributes: object }

export function withTools(manifest: Manifest): Manifest {
  const event = 'onLanguageModelTool:';
  const languageModelTools = ALL_TOOLS.map(([key, tool]) => ({
    name: tool.name,
    toolReferenceName: referenceNameOf(key),
    displayName: tool.title,
    canBeReferencedInPrompt: true,
    icon: `$(${tool.icon})`,
    userDescription: tool.summary,
    modelDescription: tool.description,
    inputSchema: schemaOf(tool),
  }));
  return {
    ...manifest,
    activationEvents: [...manifest.activationEvents.filter((name) => !name.startsWith(event)), ...ALL_TOOLS.map(([, { name }]) => event + name)],
    contributes: { ...manifest.contributes, languageModelTools },
  };
}
