// The annotations of failed checks, in the Problems panel.
import * as vscode from 'vscode';
import type { Item } from '../../core/results';
import { LINE_END } from './overview';

const SEVERITIES = { error: vscode.DiagnosticSeverity.Error, warning: vscode.DiagnosticSeverity.Warning, information: vscode.DiagnosticSeverity.Information };

export function showProblems(collection: vscode.DiagnosticCollection, items: Item[]): void {
  collection.clear();
  collection.set(items.flatMap(({ path, line, endLine, column, problem, posts, label, link }): [vscode.Uri, vscode.Diagnostic[]][] => {
    if (!problem || !path) return [];
    const diagnostic = new vscode.Diagnostic(new vscode.Range(line - 1, column - 1, endLine - 1, LINE_END), posts[0]?.markdown || label, SEVERITIES[problem]);
    diagnostic.source = label;
    diagnostic.code = { value: 'GitHub', target: vscode.Uri.parse(link) };
    return [[vscode.Uri.file(path), [diagnostic]]];
  }));
}
