// The report for programs: our own, and the one that Pyright's `--verifytypes --outputjson` gives.
import { resolve } from 'node:path';
import { VERSION } from '../version.js';
import { type Report, type SymbolReport, scoreOf } from './report.js';

export function recordOf(report: Report): object {
  const { total, files, causes, symbols } = report;
  return {
    score: scoreOf(report, total),
    total,
    files: files.map(({ file, counts }) => ({ file, score: scoreOf(report, counts), ...counts })),
    ...(report.subject === 'expression' ? { causes } : { symbols }),
  };
}

export function pyrightRecordOf(report: Report, packageName: string, generalErrors: readonly string[]): object {
  const { total, files, symbols } = report;
  const diagnosticsOf = ({ file, line, column, grade, lacks }: SymbolReport): object[] => {
    const start = { line: line - 1, character: column - 1 };
    return grade === 'declared'
      ? []
      : [{ file: resolve(file), severity: 'error', message: lacks, range: { start, end: start } }];
  };
  const errorCount = generalErrors.length + symbols.length - total.declared;
  return {
    version: VERSION,
    time: String(Date.now()),
    generalDiagnostics: generalErrors.map((message) => ({ file: '', severity: 'error', message })),
    summary: {
      filesAnalyzed: files.length,
      errorCount,
      warningCount: 0,
      informationCount: 0,
      timeInSec: process.uptime(),
    },
    typeCompleteness: {
      packageName,
      exportedSymbolCounts: {
        withKnownType: total.declared,
        withAmbiguousType: total.inferred,
        withUnknownType: total.observed + total.unknown,
      },
      completenessScore: scoreOf(report, total) / 100,
      symbols: symbols.map((symbol) => ({
        category: symbol.kind,
        name: symbol.name,
        isExported: true,
        isTypeKnown: symbol.grade === 'declared',
        isTypeAmbiguous: symbol.grade === 'inferred',
        diagnostics: diagnosticsOf(symbol),
      })),
    },
  };
}
