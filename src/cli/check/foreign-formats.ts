// The reports that other tools read: Pyright's JSON, JUnit's XML and GitLab's code quality report.
import { resolve } from 'node:path';
import { printable } from '../terminal.js';
import { VERSION } from '../version.js';
import { byFile, type Finding, placeNameOf } from './findings.js';

/** Pyright counts from 0, and in UTF-16 units. */
export function pyrightReportOf(findings: readonly Finding[], fileCount: number): object {
  const count = (wanted: Finding['severity']): number => findings.filter(({ severity }) => severity === wanted).length;
  const pairsIn = (text = ''): number => text.length - [...text].length;
  const generalDiagnostics = findings.map(({ file, cell, start, end, severity, message, rule, excerpt }) => {
    const pairsToEnd = start.line === end.line ? pairsIn(excerpt?.before) + pairsIn(excerpt?.marked) : 0;
    const range = {
      start: { line: start.line - 1, character: start.column - 1 + pairsIn(excerpt?.before) },
      end: { line: end.line - 1, character: end.column - 1 + pairsToEnd },
    };
    return { file: resolve(file), cell, severity, message, range, rule };
  });
  const summary = {
    filesAnalyzed: fileCount,
    errorCount: count('error'),
    warningCount: count('warning'),
    informationCount: count('information'),
    timeInSec: Math.round(performance.now()) / 1000,
  };
  return { version: VERSION, time: String(Date.now()), generalDiagnostics, summary };
}

const GITLAB_SEVERITIES = { error: 'major', warning: 'minor', information: 'info' } as const;

/** GitLab tells new findings from old by their fingerprints, and shows only one of those that share one. */
export function gitlabReportOf(findings: readonly Finding[]): object[] {
  const { createHash } = process.getBuiltinModule('node:crypto');
  const seen = new Map<string, number>();
  return findings.map(({ file, start, end, severity, message, rule, fingerprint }) => {
    const identity = JSON.stringify([file, fingerprint ?? message]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      description: message,
      check_name: rule ?? 'general',
      fingerprint: createHash('sha256')
        .update(`${identity}${seen.get(identity)}`)
        .digest('hex')
        .slice(0, 32),
      severity: GITLAB_SEVERITIES[severity],
      location: { path: file, lines: { begin: start.line, end: end.line } },
    };
  });
}

/** A test for each finding, which fails if the finding fails the run. Some readers refuse a report with no test. */
export function junitReportOf(findings: readonly Finding[], fails: (finding: Finding) => boolean): string {
  const counts = (some: readonly Finding[]): string =>
    `tests="${some.length || 1}" failures="${some.filter(fails).length}" errors="0"`;
  const caseOf = (finding: Finding): string => {
    const { file, start, severity, rule, message } = finding;
    const text = xml(`${placeNameOf(finding)}: ${severity}: ${message}`);
    const result = fails(finding)
      ? `<failure type="${rule ?? 'general'}" message="${xml(message)}">${text}</failure>`
      : `<system-out>${text}</system-out>`;
    const name = xml(`${placeNameOf(finding)} ${rule ?? 'general'}`);
    return `    <testcase name="${name}" classname="${xml(file)}" file="${xml(file)}" line="${start.line}">${result}</testcase>`;
  };
  const suiteOf = (name: string, some: readonly Finding[]): string[] => [
    `  <testsuite name="${xml(name)}" ${counts(some)}>`,
    ...(some.length > 0 ? some.map(caseOf) : ['    <testcase name="No errors" classname="typewell"/>']),
    '  </testsuite>',
  ];
  const suites =
    findings.length > 0
      ? [...byFile(findings)].flatMap(([file, some]) => suiteOf(file, some))
      : suiteOf('typewell', []);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="typewell" ${counts(findings)}>`,
    ...suites,
    '</testsuites>',
    '',
  ].join('\n');
}

/** XML has no way to write some characters. A `#` is escaped since it could start a command to a CI log. */
function xml(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"#]/g, (character) => `&#${character.charCodeAt(0)};`);
}
