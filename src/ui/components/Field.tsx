import { type ComponentProps, type ReactNode, useId } from "react";

const MOST_SUGGESTIONS = 500;

interface FieldProps extends ComponentProps<"input"> {
  label: string;
  help?: string;
  suggestions?: string[] | undefined;
}

export function Field({ label, help, suggestions, ...input }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        aria-describedby={help && `${id}-help`}
        list={suggestions && `${id}-list`}
        autoComplete="off"
        spellCheck={false}
        {...input}
      />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.slice(0, MOST_SUGGESTIONS).map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
      {help && <p id={`${id}-help`}>{help}</p>}
    </div>
  );
}

interface SelectFieldProps extends ComponentProps<"select"> {
  label: string;
  help?: string;
  options: [value: string, text: string][];
}

export function SelectField({ label, help, options, ...select }: SelectFieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <select id={id} aria-describedby={help && `${id}-help`} {...select}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      {help && <p id={`${id}-help`}>{help}</p>}
    </div>
  );
}

export function Check({ label, ...input }: { label: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="with-icon">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}
