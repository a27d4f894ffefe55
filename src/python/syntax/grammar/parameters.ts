/** The parameters of functions and lambdas, and type parameters. */

import { NONE, trimmed } from '../factory.js';
import type { Expression, Parameter, ParameterForm, TypeParameter } from '../tree.js';
import { parseExpression, parseStarOrExpression } from './expressions.js';
import type { Parser } from './parser.js';
import { parseParameterComment } from './type-comments.js';

type Owner = 'def' | 'lambda';

export function parseParameters(parser: Parser, owner: Owner): readonly Parameter[] {
  const parameters: Parameter[] = [];
  let form: ParameterForm = 'standard';
  do {
    const { start, token } = parser;
    if (token === ':' || !parser.hasItem()) break;
    if (parameters.at(-1)?.form === 'keywords') parser.fail('Nothing can follow the "**" parameter');
    if (token === '/') {
      parseSlash(parser, parameters, form);
    } else if (token === '*') {
      if (form === 'keywordOnly') parser.fail('"*" can appear only once among the parameters');
      form = 'keywordOnly';
      parser.next();
      if (parser.at('name')) parameters.push(parseParameter(parser, start, 'variadic', owner));
      else if (!parser.at(',') || parser.peek() !== 'name') {
        parser.fail('A named parameter must follow a bare "*"', start, start + 1);
      }
    } else if (parser.eat('**')) {
      parameters.push(parseParameter(parser, start, 'keywords', owner));
    } else if (token === 'name') {
      parameters.push(parseParameter(parser, start, form, owner));
    } else {
      parser.fail(parser.atKeyword() ? `Expected a parameter, but "${token}" is a keyword` : 'Expected a parameter');
    }
  } while (owner === 'def' ? parser.hasNextItem() : parser.eat(','));
  return trimmed(parameters);
}

function parseSlash(parser: Parser, parameters: readonly Parameter[], form: ParameterForm): void {
  if (form === 'keywordOnly') parser.fail('"/" must come before "*"');
  else if (parameters.length === 0) parser.fail('A parameter must come before "/"');
  else if (parameters[0]!.form === 'positionalOnly') parser.fail('"/" can appear only once among the parameters');
  else {
    for (const parameter of parameters) {
      if (parameter.form === 'standard') (parameter as { form: ParameterForm }).form = 'positionalOnly';
    }
  }
  parser.next();
}

function parseParameter(parser: Parser, start: number, form: ParameterForm, owner: Owner): Parameter {
  const name = parser.identifier();
  let annotation = owner === 'def' && parser.eat(':') ? parseAnnotation(parser, form) : undefined;
  const defaultValue = parser.eat('=') ? parseExpression(parser) : undefined;
  if (owner === 'def') annotation ??= parseParameterComment(parser);
  return parser.nodes.parameter(start, parser.previousEnd, form, name, annotation, defaultValue);
}

function parseAnnotation(parser: Parser, form: ParameterForm): Expression {
  if (form !== 'variadic') return parseExpression(parser);
  const annotation = parseStarOrExpression(parser);
  if (annotation.kind === 'Starred') parser.needs(311, 'Unpacking in an annotation', annotation.start);
  return annotation;
}

/** `[T, *Ts]`, if it comes next. */
export function parseTypeParameters(parser: Parser): readonly TypeParameter[] {
  if (parser.token !== '[') return NONE;
  const parameters: TypeParameter[] = [];
  parser.open();
  do parameters.push(parseTypeParameter(parser));
  while (parser.hasNextItem() && atTypeParameter(parser));
  parser.close(']');
  return parameters;
}

function atTypeParameter({ token }: Parser): boolean {
  return token === 'name' || token === '*' || token === '**';
}

function parseTypeParameter(parser: Parser): TypeParameter {
  const { start } = parser;
  const star = parser.eat('*') ? '*' : parser.eat('**') ? '**' : '';
  const name = parser.identifier();
  const bound = parser.eat(':') ? parseExpression(parser) : undefined;
  const defaultValue = parser.eat('=') ? (star === '*' ? parseStarOrExpression : parseExpression)(parser) : undefined;
  return parser.nodes.typeParameter(start, parser.previousEnd, star, name, bound, defaultValue);
}
