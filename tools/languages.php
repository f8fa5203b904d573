<?php
// Prints what MediaWiki knows of each of its languages. The arguments are the keys of the messages to print.
use MediaWiki\Language\LanguageCode;
use MediaWiki\Languages\LanguageNameUtils;
use MediaWiki\MediaWikiServices;

require_once getenv( 'MW_INSTALL_PATH' ) . '/maintenance/Maintenance.php';

class DescribeLanguages extends Maintenance {
	public function getDbType() {
		return self::DB_NONE;
	}

	public function execute() {
		$services = MediaWikiServices::getInstance();
		$names = $services->getLanguageNameUtils();
		$languages = [];
		$supported = $names->getLanguageNames( LanguageNameUtils::AUTONYMS, LanguageNameUtils::SUPPORTED );
		foreach ( array_keys( $names->getLanguageNames() ) as $code ) {
			if ( !isset( LanguageCode::getDeprecatedCodeMapping()[$code] ) ) {
				$languages[$code] = $this->describe( $code );
			}
		}
		echo json_encode( [
			'languages' => $languages,
			'autonyms' => $names->getLanguageNames(),
			'supported' => array_keys( $supported ),
			'renamed' => LanguageCode::getDeprecatedCodeMapping(),
			'bcp47' => LanguageCode::getNonstandardLanguageCodeMapping(),
		] );
	}

	private function describe( $code ) {
		$services = MediaWikiServices::getInstance();
		$language = $services->getLanguageFactory()->getLanguage( $code );
		$converter = $services->getLanguageConverterFactory()->getLanguageConverter( $language );
		$each = static fn ( $method, $count ) => array_map( [ $language, $method ], range( 1, $count ) );
		$by_key = static fn ( $keys, $find ) => array_combine( $keys, array_map( $find, $keys ) );
		$described = [
			'fallbacks' => $language->getFallbackLanguages(),
			'namespaces' => $language->getNamespaces(),
			'aliases' => $language->getNamespaceAliases(),
			'magic_words' => $language->getMagicWords(),
			'rtl' => $language->isRTL(),
			'formal' => (bool)$language->getFormalityIndex(),
			'link_trail' => $language->linkTrail(),
			'capital_i' => $language->ucfirst( 'i' ),
			'small_i' => $by_key( [ 'I', 'İ' ], [ $language, 'lcfirst' ] ),
			'own_digits' => $language->formatNumNoSeparators( '0123456789' ),
			'digits' => implode( array_map( [ $language, 'formatNum' ], str_split( '0123456789' ) ) ),
			'long_number' => $language->formatNum( '1111111111.5' ),
			'short_numbers' => array_map( [ $language, 'formatNum' ], [ '1111', '11111', '111111' ] ),
			'separators' => $language->separatorTransformTable() ?: null,
			'months' => $each( 'getMonthName', 12 ),
			'months_genitive' => $each( 'getMonthNameGen', 12 ),
			'months_short' => $each( 'getMonthAbbreviation', 12 ),
			'weekdays' => $each( 'getWeekdayName', 7 ),
			'weekdays_short' => $each( 'getWeekdayAbbreviation', 7 ),
			'date_patterns' => $by_key( [ 'time', 'date', 'both', 'pretty' ],
				static fn ( $kind ) => $language->getDateFormatString( $kind, 'default' ) ),
			'phrases' => $by_key( $this->mArgs, static fn ( $key ) => wfMessage( $key )->inLanguage( $language )->plain() ),
			'plural_rules' => $language->getPluralRules() ?? [],
			'variants' => $converter->hasVariants() ?
				[ $code, ...(array)$converter->getVariantFallbacks( $code ), ...$converter->getVariants() ] : [],
		];
		$services->getLocalisationCache()->unloadAll();
		return $described;
	}
}

$maintClass = DescribeLanguages::class;
require_once RUN_MAINTENANCE_IF_MAIN;
