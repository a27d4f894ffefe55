/**
 * The check of a file, put together from those of its units: each statement of the module and of its classes, each
 * function's body, and each name that is declared twice. A unit is checked only if no findings are kept with it.
 */
import { bodyPieceOf, keyOf, type Piece, pieceAt, type Section } from '../binding/pieces.js';
import type { NameSymbol, Scope } from '../binding/scope.js';
import type { Engine } from '../program/engine.js';
import type { Unit } from '../program/graph.js';
import type { Module } from '../program/module.js';
import { keepResult, PIECE } from '../program/results.js';
import type { Digest } from '../syntax/digest.js';
import type { FunctionDef, Span } from '../syntax/tree.js';
import { blocksOf } from '../syntax/walk.js';
import { type Anchored, anchor, isAnchored, spanOf } from './anchors.js';
import type { Checker } from './checker.js';
import { checkDunderAll } from './imports.js';
import { digestOfPolicy, type Policy } from './policy.js';
import { checkSymbol } from './statement.js';
import { checkScopeErrors, checkSyntaxInBody, checkSyntaxOutsideBodies } from './syntax.js';
import { type Block, heed, judge, openingOf, tasksOfBody, type Verdict } from './traversal.js';
import { addFindings, type Findings, isEmpty, noFindings, placesIn, type Task, UnitCheck } from './unit-check.js';
import { checkUnusedGlobals, checkUnusedLocals } from './unused-names.js';

/** What is kept with a unit. */
interface Kept {
  readonly policy: Digest;
  /** Absent when there are none, as for most. */
  readonly findings?: Findings<Anchored>;
  /** Absent for a statement that was checked. */
  readonly verdict?: Verdict;
  /** Of a body: it cannot run or is exempt, so only its syntax was checked. */
  readonly isSkipped?: boolean;
  /** Of a body: the names from outside that it reads, if unused names are looked for. */
  readonly uses?: readonly string[];
}

type Outcome = { -readonly [Field in 'verdict' | 'isSkipped' | 'uses']?: Kept[Field] };

export class FileCheck {
  readonly #policyDigest: Digest;
  readonly #slot: string;
  readonly #ofUnits = noFindings<Span>();
  readonly #usedByBodies = new Set<string>();
  readonly #whole: UnitCheck;
  /** The unit whose check was paused. */
  #open: { readonly check: UnitCheck; readonly outcome: Outcome } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly module: Module,
    private readonly policy: Policy,
  ) {
    this.#policyDigest = digestOfPolicy(policy);
    this.#slot = policy.showsHints ? 'hinted' : 'plain';
    this.#whole = new UnitCheck(engine, module, policy, module.units.derived('file', ''), [
      { run: checkSyntaxOutsideBodies },
      ...this.#tasksOfSection(module.pieces, true),
      { run: () => this.#checkDunderAll() },
      { run: (cx) => checkUnusedGlobals(cx, this.#usedByBodies) },
    ]);
  }

  /** If the engine pauses it, it goes on from the same statement when called again. */
  finish(): Findings<Span> {
    const own = this.#whole.finish();
    keepResult(this.#whole.unit, this.#slot, true);
    return addFindings(
      addFindings(noFindings(), own, (at) => at),
      this.#ofUnits,
      (at) => at,
    );
  }

  /** Code that is not `live` still has syntax to check, and names that it uses. */
  #tasksOfSection(section: Section, isLive: boolean): Task[] {
    const { node } = section;
    const tasks = this.#tasksOfBlock(node.kind === 'Module' ? node.statements : node.body.statements, 0, isLive);
    return isLive ? [...tasks, { run: (cx) => this.#tasksOfScope(cx, section) }] : tasks;
  }

  #tasksOfBlock(block: Block, index: number, isLive: boolean): Task[] {
    const statement = block[index];
    if (!statement) return [];
    const run = (cx: Checker): Task[] => {
      const piece = pieceAt(this.module.pieces, statement.start)!;
      const verdict = isLive ? this.#verdictOn(piece) : undefined;
      const rest = this.#tasksOfBlock(block, index + 1, verdict !== undefined && heed(cx, verdict, block, index));
      const isChecked = verdict === 'checked';
      if (statement.kind === 'FunctionDef') return [{ run: () => this.#checkBody(statement, isChecked) }, ...rest];
      if (statement.kind === 'ClassDef')
        return [...this.#tasksOfSection(piece.section.inside(piece), isChecked), ...rest];
      return [...blocksOf(statement).flatMap((each) => this.#tasksOfBlock(each, 0, isChecked)), ...rest];
    };
    return [{ run }];
  }

  #tasksOfScope(cx: Checker, { node, label }: Section): Task[] {
    const scope = cx.module.bound.scopeInside(node);
    checkScopeErrors(cx, scope);
    return [...scope.symbols.values()]
      .filter((symbol) => mayBeInConflict(scope, symbol))
      .map(({ name }) => ({
        run: () => {
          const unit = this.module.units.derived('symbol', `${label} ${name}`);
          this.#take(unit, () => [{ run: (later) => checkSymbol(later, scope.symbols.get(name)!) }]);
        },
      }));
  }

  #verdictOn(piece: Piece): Verdict {
    const kept = this.#take(this.module.units.derived(PIECE, String(keyOf(piece))), (outcome) => {
      const run = (cx: Checker): void => {
        const verdict = judge(cx, piece.node);
        outcome.verdict = verdict === 'checked' ? undefined : verdict;
      };
      return [{ at: openingOf(piece.node), run }];
    });
    return kept.verdict ?? 'checked';
  }

  #checkBody(node: FunctionDef, isLive: boolean): void {
    const piece = bodyPieceOf(this.module.pieces, node);
    const tasks = (outcome: Outcome): Task[] => {
      outcome.isSkipped = !isLive || undefined;
      const findUses = (cx: Checker): void => {
        outcome.uses = checkUnusedLocals(cx, node);
      };
      return [{ run: (cx) => checkSyntaxInBody(cx, piece) }, ...(isLive ? tasksOfBody(node) : []), { run: findUses }];
    };
    const { uses } = this.#take(this.module.units.ofPiece(piece), tasks, ({ isSkipped }) => !isSkipped === isLive);
    for (const name of uses ?? []) this.#usedByBodies.add(name);
  }

  #checkDunderAll(): void {
    if (this.module.bound.dunderAll)
      this.#take(this.module.units.derived('listed', ''), () => [{ run: checkDunderAll }]);
  }

  /** Adds a unit's findings to the file's: those that it keeps, or else new ones. */
  #take(unit: Unit, tasksFor: (outcome: Outcome) => Task[], suits = (_: Kept): boolean => true): Kept {
    const { engine, module, policy } = this;
    const known = module.isLibrary ? undefined : (unit.results?.[this.#slot] as Kept | undefined);
    const holds =
      known?.policy === this.#policyDigest &&
      suits(known) &&
      (!known.findings || placesIn(known.findings).every((at) => isAnchored(module, at)));
    if (holds) {
      if (known.findings) addFindings(this.#ofUnits, known.findings, (at) => spanOf(module, at));
      return known;
    }

    if (!this.#open) {
      const outcome: Outcome = {};
      this.#open = { outcome, check: new UnitCheck(engine, module, policy, unit, tasksFor(outcome)) };
    }
    const { check, outcome } = this.#open;
    const found = check.finish();
    this.#open = undefined;
    const findings = isEmpty(found) ? undefined : this.#adopt(unit, found);
    const { verdict, isSkipped, uses } = outcome;
    const kept = { policy: this.#policyDigest, findings, verdict, isSkipped, uses };
    if (!module.isLibrary) keepResult(unit, this.#slot, kept);
    return kept;
  }

  /** Adds new findings to the file's, and gives them as they are to be kept. */
  #adopt(unit: Unit, found: Findings<Span>): Findings<Anchored> {
    addFindings(this.#ofUnits, found, (at) => at);
    return this.engine.graph.reading(unit, () => addFindings(noFindings(), found, (at) => anchor(this.module, at)));
  }
}

/** Whether the rules about all the declarations of a name could have anything to say. */
function mayBeInConflict({ wildcardImports }: Scope, { declarations: [first, second] }: NameSymbol): boolean {
  return (
    second !== undefined ||
    wildcardImports.length > 0 ||
    (first?.kind === 'function' && first.node.decorators.length > 0)
  );
}
