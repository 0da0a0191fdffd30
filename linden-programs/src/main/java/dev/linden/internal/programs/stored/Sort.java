package dev.linden.internal.programs.stored;

/**
 * What an entity of a stored continuation is. An entity is a list: its sort's ordinal, what the
 * sort needs, and then its parts. A part is a short scalar, or a list with the number of an earlier
 * entity. Nodes and lambdas go by their numbers, which are complemented for the library's.
 */
enum Sort {
  /** One long scalar. */
  SCALAR,
  VECTOR,
  /** How many are dropped; the vector. */
  TAIL,
  /** The first number, the step and the size. */
  RANGE,
  PILE,
  SET,
  /** Keys and values, alternating. */
  MAP,
  /** A name in the library. */
  BUILTIN,
  /** The lambda; what it has captured. */
  CLOSURE,
  /** The node; the next frame; the slots in scope. */
  FRAME,
  /** The last entity: the effect's name, if any; the top frame; arguments; names; their values. */
  CONTINUATION
}
