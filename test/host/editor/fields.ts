import { Facet, StateField } from '@codemirror/state';
import type * as Api from 'obsidian';
import { notModelled } from '../strict';

/** Each editor gives it a value of its own. */
export const editorInfoField: typeof Api.editorInfoField = StateField.define<Api.MarkdownFileInfo>({
  create: () => notModelled('editorInfoField outside a note’s editor'),
  update: (info) => info,
});

/** Not in the API. */
export const isLivePreview = Facet.define<boolean, boolean>({ combine: (values) => values.includes(true) });

export const editorLivePreviewField: typeof Api.editorLivePreviewField = StateField.define({
  create: (state) => state.facet(isLivePreview),
  update: (_, { state }) => state.facet(isLivePreview),
});
