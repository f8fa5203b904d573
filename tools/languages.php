<?php
// Prints what MediaWiki knows of each language named on the command line. Called by generate_languages.py.
use MediaWiki\MediaWikiServices;

require_once getenv( 'MW_INSTALL_PATH' ) . '/maintenance/Maintenance.php';

class DescribeLanguages extends Maintenance {
	private const MESSAGES = [ 'and', 'colon-separator', 'comma-separator', 'ellipsis', 'parentheses',
		'semicolon-separator', 'word-separator' ];

	public function execute() {
		$services = MediaWikiServices::getInstance();
		$languages = [];
		foreach ( $this->mArgs as $code ) {
			$language = $services->getLanguageFactory()->getLanguage( $code );
			$converter = $services->getLanguageConverterFactory()->getLanguageConverter( $language );
			$each = static fn ( $method, $count ) => array_map( [ $language, $method ], range( 1, $count ) );
			$languages[$code] = [
				'namespaces' => $language->getNamespaces(),
				'aliases' => $language->getNamespaceAliases(),
				'magic_words' => $language->getMagicWords(),
				'rtl' => $language->isRTL(),
				'digits' => implode( array_map( [ $language, 'formatNum' ], str_split( '0123456789' ) ) ),
				'long_number' => $language->formatNum( '1111111111.5' ),
				'short_numbers' => array_map( [ $language, 'formatNum' ], [ '1111', '11111', '111111' ] ),
				'months' => $each( 'getMonthName', 12 ),
				'months_genitive' => $each( 'getMonthNameGen', 12 ),
				'months_short' => $each( 'getMonthAbbreviation', 12 ),
				'weekdays' => $each( 'getWeekdayName', 7 ),
				'weekdays_short' => $each( 'getWeekdayAbbreviation', 7 ),
				'messages' => array_combine( self::MESSAGES, array_map(
					static fn ( $key ) => wfMessage( $key )->inLanguage( $language )->useDatabase( false )->plain(),
					self::MESSAGES
				) ),
				'plural_rules' => $language->getPluralRules() ?? [],
				'variants' => $converter->hasVariants() ?
					[ $code, ...(array)$converter->getVariantFallbacks( $code ), ...$converter->getVariants() ] : [],
			];
		}
		echo json_encode( [
			'languages' => $languages,
			'autonyms' => $services->getLanguageNameUtils()->getLanguageNames(),
		] );
	}
}

$maintClass = DescribeLanguages::class;
require_once RUN_MAINTENANCE_IF_MAIN;
