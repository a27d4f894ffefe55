// Findings as a log of SARIF 2.1.0, which code scanning services read.
import { RULES } from '../../python/rules.js';
import { VERSION } from '../version.js';
import type { Finding, Located } from './findings.js';

const LEVELS = { error: 'error', warning: 'warning', information: 'note' } as const;

export function sarifLogOf(findings: readonly Finding[]): object {
  const rules = [...new Set(findings.map(ruleIdOf))].sort().map((id) => ({
    id,
    shortDescription: {
      text: RULES.get(id)?.summary ?? 'A finding that no setting switches off, such as a syntax error.',
    },
  }));
  const tool = { driver: { name: 'Typewell', version: VERSION, rules } };
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool, columnKind: 'unicodeCodePoints', results: findings.map(resultOf) }],
  };
}

function resultOf(finding: Finding): object {
  const { severity, message, related } = finding;
  return {
    ruleId: ruleIdOf(finding),
    level: LEVELS[severity],
    message: { text: literal(message) },
    locations: [{ physicalLocation: physicalLocationOf(finding) }],
    relatedLocations: related && [
      { id: 1, physicalLocation: physicalLocationOf(related), message: { text: literal(related.message) } },
    ],
  };
}

function physicalLocationOf({ file, start, end }: Located): object {
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
  };
}

/** Even in plain text, SARIF reads `[text](target)` as a link and `{0}` as a placeholder. */
function literal(message: string): string {
  return (message.includes('](') ? message.replace(/[\\[\]]/g, '\\$&') : message).replace(/[{}]/g, '$&$&');
}

/** Code scanning needs a rule for every result. */
function ruleIdOf({ rule }: Finding): string {
  return rule ?? 'general';
}
