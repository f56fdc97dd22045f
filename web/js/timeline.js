// A study's states, one after another. Undo, redo and knowing what is unsaved all come from these.

/**
 * @typedef {object} State All that there is to a study. It is never changed.
 * @property {import("./engine.js").Source} source
 * @property {string | null} settings As the worker wrote them; null for those that come with the source.
 */

/** The oldest states are dropped once all their settings together have this many letters. */
const MOST_LETTERS = 100e6;

/** @param {State} first @param {State} second */
const same = (first, second) => first.source === second.source && first.settings === second.settings;

export class Timeline {
  /** @param {State["source"]} source */
  constructor(source) {
    /** @type {State[]} */
    this.states = [{ source, settings: null }];
    this.at = 0;
    /** The state that the user can get back from a file. */
    this.saved = this.state;
  }

  get state() {
    return this.states[this.at];
  }

  get unsaved() {
    return !same(this.state, this.saved);
  }

  /** @param {string[]} settings The present ones, then those after each edit. @param {State["source"]} source */
  record([present, ...later], source) {
    // The worker may have filled them in, or reset one that no longer fits. That is no step of the user's.
    if (present !== this.state.settings) {
      const settled = { ...this.state, settings: present };
      if (this.saved === this.state) this.saved = settled;
      this.states[this.at] = settled;
    }
    for (const settings of later) this.add({ source, settings });
  }

  /** @param {State} state */
  add(state) {
    if (same(state, this.state)) return;
    this.states.splice(this.at + 1, Infinity, state);
    let letters = this.states.reduce((sum, { settings }) => sum + (settings?.length ?? 0), 0);
    while (letters > MOST_LETTERS && this.states.length > 2) letters -= this.states.shift()?.settings?.length ?? 0;
    this.at = this.states.length - 1;
  }

  /** @param {number} steps */
  canTravel(steps) {
    return this.at + steps in this.states;
  }

  /** @param {number} steps @returns Whether there was such a state. */
  travel(steps) {
    const possible = this.canTravel(steps);
    if (possible) this.at += steps;
    return possible;
  }

  /** Return to a state. If a later edit has replaced it, it is added again. @param {State} [state] */
  goTo(state = this.state) {
    if (this.states.includes(state)) this.at = this.states.indexOf(state);
    else this.add(state);
  }
}
