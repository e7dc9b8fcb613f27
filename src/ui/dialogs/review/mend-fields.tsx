import type { FactDraft, MendForm } from '../../../core/app/views/mend-form';
import { useUi } from '../../ui-context';
import { Field } from '../dialog';

const FACT_PARTS = ['key', 'value', 'source_path'] as const;

export function MendFields({ form, onChange }: { form: MendForm; onChange: (form: MendForm) => void }) {
  const { t } = useUi();
  const labels: Readonly<Record<string, string>> = t.review.labels;
  const { texts, facts } = form;
  const setFact = (fact: FactDraft, changed: FactDraft) =>
    onChange({ texts, facts: facts?.map((each) => (each === fact ? changed : each)) });
  return (
    <>
      {Object.entries(texts).map(([field, text]) => (
        <Field key={field} label={labels[field] ?? field}>
          <textarea
            name={field}
            rows={2}
            value={text ?? ''}
            onInput={(event) => onChange({ facts, texts: { ...texts, [field]: event.currentTarget.value } })}
          />
        </Field>
      ))}
      {facts && (
        <fieldset class="signoff-field">
          <legend class="signoff-label">{t.review.labels.facts}</legend>
          {facts.map((fact, at) => (
            <div key={at} class="signoff-fact-fields">
              {FACT_PARTS.map((part) => (
                <input
                  key={part}
                  type="text"
                  name={part}
                  placeholder={t.facts.mend.parts[part]}
                  aria-label={t.facts.mend.parts[part]}
                  value={fact[part]}
                  onInput={(event) => setFact(fact, { ...fact, [part]: event.currentTarget.value })}
                />
              ))}
            </div>
          ))}
          <span class="signoff-byline">{t.facts.mend.dropHint}</span>
        </fieldset>
      )}
    </>
  );
}
