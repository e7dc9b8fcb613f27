/** FAT and some sync services keep file times to two seconds. */
export const FILE_TIME_SLACK = 2000;
