// What `import ... from 'obsidian'` gives in tests and in the preview. The real package has types only.
// The app brings moment with its locales.
import 'moment/min/locales';
export { default as moment } from 'moment';
export { App } from './app';
export { Component, MarkdownRenderChild } from './component';
export { debounce } from './debounce';
export { getLanguage, Platform } from './device';
export { Editor } from './editor/editor';
export { editorInfoField, editorLivePreviewField } from './editor/fields';
export { Events } from './events';
export { parseYaml } from './metadata/frontmatter';
export { MetadataCache } from './metadata/metadata-cache';
export { getLinkpath, normalizePath, parseLinktext } from './paths';
export { Plugin } from './plugin';
export {
  ButtonComponent,
  DropdownComponent,
  TextAreaComponent,
  TextComponent,
  ToggleComponent,
} from './ui/controls';
export { setIcon, setTooltip } from './ui/icons';
export { Keymap, Scope } from './ui/keymap';
export { Menu } from './ui/menu';
export { Modal } from './ui/modal';
export { Notice } from './ui/notice';
export { Setting, SettingGroup } from './ui/setting';
export { PluginSettingTab } from './ui/setting-tab';
export { FuzzySuggestModal, SuggestModal } from './ui/suggest-modal';
export { TAbstractFile, TFile, TFolder } from './vault/files';
export { Vault } from './vault/vault';
export { WorkspaceLeaf } from './workspace/leaf';
export { MarkdownView } from './workspace/markdown-view';
export { WorkspaceWindow } from './workspace/popout';
export { TextFileView } from './workspace/text-file-view';
export { ItemView, View } from './workspace/view';
export { Workspace } from './workspace/workspace';
