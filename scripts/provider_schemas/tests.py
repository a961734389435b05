"""Run by scripts/check-python."""

import unittest

from . import go_source, sdk
from .changes import compare, release_of
from .draft import draft_rules
from .sdk import Json

BOX = """
package boxes

func init() {
	registry.Schema{
		Name:   "acme_box",
		Type:   registry.SchemaTypeResource,
		Schema: ResourceBox(),
	}.Register()
	registry.Schema{
		Name:   "acme_box",
		Type:   registry.SchemaTypeDataSource,
		Schema: DataSourceBox(),
	}.Register()
}

func ResourceBox() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, Description: `A brace: }`}, // And "another": {
			"lid":  lidSchema(),
			MEMBERS
		},
	}
}

func lidSchema() *schema.Schema {
	return &schema.Schema{
		Type:     schema.TypeList,
		Optional: true,
		MaxItems: 1,
		Elem: &schema.Resource{
			Schema: map[string]*schema.Schema{"size": {Type: schema.TypeInt, Optional: true}},
		},
	}
}

func DataSourceBox() *schema.Resource {
	members := tpgresource.DatasourceSchemaFromResourceSchema(ResourceBox().Schema)
	tpgresource.AddRequiredFieldsToSchema(members, "name")
	return &schema.Resource{Schema: members}
}
"""
OLD_MEMBERS = """
"enable_lock": {Type: schema.TypeBool, Optional: true},
"colour": {Type: schema.TypeString, Optional: true, Default: "red"},
"""
NEW_MEMBERS = """
"lock_enabled": {Type: schema.TypeBool, Optional: true, ForceNew: true},
"colour": {Type: schema.TypeString, Optional: true, Default: "blue"},
"""


def provider_with(members: str) -> Json:
    return sdk.provider_of(go_source.read_provider({"acme/boxes/box.go": BOX.replace("MEMBERS", members)}))


class ProviderSchemas(unittest.TestCase):
    def test_go_source_gives_blocks_and_derived_data_sources(self) -> None:
        provider = provider_with("")
        lid = provider["resource_schemas"]["acme_box"]["block"]["block_types"]["lid"]
        self.assertEqual((lid["nesting_mode"], lid["max_items"]), ("list", 1))
        attributes = provider["data_source_schemas"]["acme_box"]["block"]["attributes"]
        self.assertEqual(attributes["name"], {"type": "string", "required": True})
        self.assertEqual(attributes["lid"], {"type": ["list", ["object", {"size": "number"}]], "computed": True})

    def test_what_reading_misses_stays_as_the_real_release_has_it(self) -> None:
        real = provider_with(OLD_MEMBERS)
        real["resource_schemas"]["acme_bag"] = {"block": {}}
        real["resource_schemas"]["acme_box"]["block"]["attributes"]["name"] = {"type": "string", "sensitive": True}

        types = sdk.updated(real, provider_with(OLD_MEMBERS), provider_with(NEW_MEMBERS))["resource_schemas"]

        attributes = types["acme_box"]["block"]["attributes"]
        self.assertIn("acme_bag", types)
        self.assertEqual(sorted(attributes), ["colour", "id", "lock_enabled", "name"])
        self.assertEqual(attributes["name"], {"type": "string", "sensitive": True})

    def test_a_draft_states_old_defaults_and_marks_its_guesses(self) -> None:
        old, new = release_of(provider_with(OLD_MEMBERS)), release_of(provider_with(NEW_MEMBERS))
        lines = sorted(compare(old, new))

        draft = draft_rules("acme", 2, lines, old, new)

        self.assertIn('acme_box.colour default "red" -> "blue"', lines)
        self.assertIn('provider_below = "2.0"\n  default "colour" { value = "red" }', draft)
        self.assertIn('rename "enable_lock" { to = "lock_enabled" } # TODO: check the successor; it forces', draft)
        self.assertIn('references "enable_lock" { to = "lock_enabled" } # TODO', draft)
