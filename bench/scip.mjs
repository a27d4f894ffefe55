// Compares two SCIP indexes of one project, at the names to which both give a symbol.
//
//     node bench/scip.mjs OURS.scip THEIRS.scip [--show]
import { readFileSync } from 'node:fs';
import { fromBinary } from '@bufbuild/protobuf';
import { IndexSchema, SymbolRole } from '@c4312/scip';

/** @typedef {{ symbol: string, isDefinition: boolean, definitions: string[] }} Use */

const [ours, theirs] = process.argv.slice(2, 4).map(usesIn);
const common = [...ours.keys()].filter((place) => theirs.has(place));
const isDefined = (/** @type {Use} */ { definitions }) => definitions.length > 0;
const isGlobal = (/** @type {Use} */ { symbol }) => !symbol.startsWith('local ');

console.log(`Names with a symbol: ${ours.size} in ours, ${theirs.size} in theirs, ${common.length} in both`);
compare('Lead to the same definition in the project', isDefined, (a, b) =>
  a.definitions.some((place) => b.definitions.includes(place)),
);
compare('Definitions with the same global symbol', (use) => use.isDefinition && isGlobal(use), isSameSymbol);
compare('Uses of libraries with the same symbol', (use) => !isDefined(use) && isGlobal(use), isSameSymbol);
compare(
  'All of them, by definition or else by symbol',
  (use) => isDefined(use) || isGlobal(use),
  (a, b) => a.definitions.some((place) => b.definitions.includes(place)) || (isGlobal(a) && isSameSymbol(a, b)),
);

/** @param {string} title @param {(use: Use) => boolean} counts @param {(a: Use, b: Use) => boolean} agree */
function compare(title, counts, agree) {
  const places = common.filter((place) => ours.get(place).some(counts) && theirs.get(place).some(counts));
  const differing = places.filter((place) => !ours.get(place).some((a) => theirs.get(place).some((b) => agree(a, b))));
  const share = ((100 * (places.length - differing.length)) / places.length).toFixed(2);
  console.log(`${title}: ${places.length - differing.length} of ${places.length}, ${share}%`);
  for (const place of process.argv.includes('--show') ? differing : [])
    console.log(`  ${place}\t${ours.get(place)[0].symbol}\t${theirs.get(place)[0].symbol}`);
}

/** @param {Use} a @param {Use} b */
function isSameSymbol(a, b) {
  return a.symbol === b.symbol;
}

/** @param {string} path @returns {Map<string, Use[]>} By the file and the range. */
function usesIn(path) {
  const [uses, definitionsBySymbol] = [new Map(), new Map()];
  for (const { relativePath, occurrences } of fromBinary(IndexSchema, readFileSync(path)).documents) {
    for (const { range, symbol, symbolRoles } of occurrences) {
      const place = `${relativePath}:${range[0] + 1}:${range[1]}-${range.at(-1)}`;
      const key = symbol.startsWith('local ') ? `${relativePath} ${symbol}` : symbol;
      const definitions = definitionsBySymbol.get(key) ?? [];
      const isDefinition = (symbolRoles & SymbolRole.Definition) !== 0;
      if (isDefinition) definitions.push(place);
      definitionsBySymbol.set(key, definitions);
      uses.set(place, [...(uses.get(place) ?? []), { symbol, isDefinition, definitions }]);
    }
  }
  return uses;
}
