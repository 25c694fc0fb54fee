// Form controls with their labels.

import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function TextField({
  label,
  value,
  onChange,
  hint,
  required,
}: Field<string> & { hint?: string; required?: boolean }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        placeholder={hint}
        required={required}
        spellcheck={false}
        onInput={event => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function NumberField(props: Field<number> & { min: number; max: number; fractional?: boolean }): VNode {
  // The field keeps its own text, which on the way to a number may not be one.
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        type="number"
        required
        min={props.min}
        max={props.max}
        step={props.fractional ? 'any' : 1}
        defaultValue={props.value}
        onInput={({ currentTarget: input }) => input.validity.valid && props.onChange(input.valueAsNumber)}
      />
    </label>
  );
}

export function Switch({ label, value, onChange }: Field<boolean>): VNode {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={event => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}

/** One of a few options, side by side. `options` has the text for each value. */
export function Choice<T extends string>(props: Field<T> & { options: Partial<Record<T, string>> }): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="choice">
        {(Object.keys(props.options) as T[]).map(option => (
          <label key={option}>
            <input type="radio" name={name} checked={option === props.value} onChange={() => props.onChange(option)} />
            <span>{props.options[option]}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** A drop-down list of values and their texts. Its label is for screen readers. */
export function Select(props: Field<string> & { options: [string, string][]; disabled?: boolean }): VNode {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      disabled={props.disabled}
      onChange={event => props.onChange(event.currentTarget.value)}
    >
      {props.options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
}
