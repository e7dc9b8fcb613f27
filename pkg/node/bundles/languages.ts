// Moment with all its locales, which only a vault whose daily notes are named in another language needs.
import 'moment/min/locales';

export { default as moment } from 'moment';
